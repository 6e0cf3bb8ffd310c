"""What everything else stands on: refusals, limits, typed words, and bytes to text."""
