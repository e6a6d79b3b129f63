"""From sound to sentences and back. Nothing here knows which game is being played."""
