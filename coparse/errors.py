"""The one exception that users are meant to see."""


class CoparseError(ValueError):
    """Bad input, a bad setting or a missing resource. The one-line message names the cause."""
