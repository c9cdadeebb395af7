"""The computer player. It is given only the match, so it cannot see a pick that is still secret."""
