"""A battle is its log: figures, events, what is due, actions and seats. Pure."""
