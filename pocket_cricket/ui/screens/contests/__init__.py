"""The Urn, chases, the Tour and Everyone bats."""
