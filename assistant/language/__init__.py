"""One table of sentences drives typing, the speech grammar, help and completion."""
