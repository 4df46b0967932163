"""The errors that reach the user as a line of text."""


class PickpostError(Exception):
    """A fault that the user can mend. The message is one line: the cause, then the fix. It holds no secret."""


class RefusedError(PickpostError):
    """A service has refused one request, and may take the next."""
