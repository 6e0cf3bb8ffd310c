"""A seat's view in words: rulings, status, the log, odds and reference cards."""
