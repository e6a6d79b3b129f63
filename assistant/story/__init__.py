"""The story: what is remembered of it, and the narrators who tell it."""
