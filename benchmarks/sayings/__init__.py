"""Lines as people type them: how well they are understood, and the weights that are fitted to them."""
