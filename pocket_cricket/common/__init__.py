"""What the app and the store both know: the settings, and the events and requests between them."""
