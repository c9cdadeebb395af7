"""The match in hand, local or remote, with its saving and all that is looked up for it."""
