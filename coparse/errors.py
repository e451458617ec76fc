"""The one exception that users are meant to see."""


class CoparseError(ValueError):
    """Bad input, a bad setting or a missing resource. The message is one line and names the cause."""
