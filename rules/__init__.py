"""The rules of the games: pure, with no I/O, clock, randomness or wording."""
