"""Installing and upgrading from the card's boot drive. docs/install.md describes it.

All but `config_file` runs before the game is installed, and so may import only the standard library.
"""
