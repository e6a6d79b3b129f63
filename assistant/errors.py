"""The one exception that front ends show as a plain message."""


class UserError(Exception):
    """Something that the user can mend. The message names the cause and the remedy."""
