"""The web table. Only `collision serve` loads it."""
