"""What the table does beyond ruling on moves. Each feature has its own commands, sentences and handlers."""
