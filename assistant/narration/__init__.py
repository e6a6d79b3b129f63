"""Telling the story: by an LLM if there is one and it behaves, and otherwise from the phrasebook."""
