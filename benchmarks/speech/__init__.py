"""Labelled recordings, and the listener measured on them beside plain Vosk."""
