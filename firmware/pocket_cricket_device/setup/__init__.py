"""Installing and upgrading from the card's boot drive. docs/install.md describes it.

All but `config_file` runs before the game is installed, and so may import only the standard library.
`projects` also takes `packaging`, which is installed first if there are versions to compare.
"""
