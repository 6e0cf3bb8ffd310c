"""A check from start to end: it falls `due`, is opened (`opening`), and is ruled (`rolling`)."""
