"""What a match is played for: a module for each occasion, with its standings where it has any."""
