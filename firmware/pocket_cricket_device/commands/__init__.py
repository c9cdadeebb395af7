"""A module for each command, whose `main` is given the parsed options. cli.py imports only the one in use."""
