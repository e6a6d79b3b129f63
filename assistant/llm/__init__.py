"""Talking to any OpenAI-compatible chat server. It knows nothing of games."""
