"""What the dice mean: the kinds of check, rulebook files and exact odds. Pure."""
