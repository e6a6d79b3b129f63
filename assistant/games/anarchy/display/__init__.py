"""The game as screens and exports show it."""
