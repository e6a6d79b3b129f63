"""Collision Assistant: a storytelling assistant for the tabletop games Collision and Anarchy."""
