"""Prep as a conversation. Whatever is proposed is shown first, and becomes a move only when it is accepted."""
