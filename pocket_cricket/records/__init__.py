"""What the saved matches add up to."""
