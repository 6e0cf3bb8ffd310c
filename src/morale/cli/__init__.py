"""The command: parse, call the referee, show."""
