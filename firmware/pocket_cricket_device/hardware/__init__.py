"""The buttons, panel, buzzer and battery, and how a builder has wired them."""
