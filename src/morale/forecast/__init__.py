"""A simulated melee, and advice on when to call. The only user of NumPy."""

POLICIES = ("best", "contact", "outnumbered", "half", "turn-N", "never")
