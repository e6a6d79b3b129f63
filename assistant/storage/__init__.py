"""The game file, and the timeline that its rows add up to."""
