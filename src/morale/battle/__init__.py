"""A battle is its log: figures, events, replay, actions, checks and each seat's view."""
