"""The subcommands of `collision`. Each imports what it needs only when it runs."""
