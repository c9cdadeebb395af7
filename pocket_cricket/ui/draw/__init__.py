"""Frames, and all that is drawn on them."""
