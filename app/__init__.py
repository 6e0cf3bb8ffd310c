"""Building the pocket app. None of this is installed with morale."""
