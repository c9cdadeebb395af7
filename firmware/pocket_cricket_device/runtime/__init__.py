"""The running loop, its workers, and what it asks of the operating system."""
