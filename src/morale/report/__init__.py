"""The words: rulings, status, the log, odds and reference cards. Pure."""
