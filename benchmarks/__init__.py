"""Speed and accuracy, each beside a baseline."""
