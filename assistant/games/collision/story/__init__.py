"""What the narrators are asked to tell."""
