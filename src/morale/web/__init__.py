"""The page and the JSON API: parse, call the referee, show."""
