"""What can be said, and the commands that it gives."""
