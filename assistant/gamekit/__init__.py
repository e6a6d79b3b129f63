"""What a game must provide to be played at the table, and the tools that games share."""
