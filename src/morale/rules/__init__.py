"""What the dice mean: the kinds of check, when they are rolled, and exact odds."""
