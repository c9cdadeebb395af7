"""Home, and the menus that it leads to."""
