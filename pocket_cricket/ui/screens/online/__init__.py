"""Finding somebody to play. Local play loads none of it."""
