"""The Urn, chases and Everyone bats."""
