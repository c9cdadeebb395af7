"""The only code that knows pins, panels, terminals and the command line."""

PROGRAM = "pocket-cricket"
