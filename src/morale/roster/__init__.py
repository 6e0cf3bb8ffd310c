"""Users' files to roster rows, and back."""
