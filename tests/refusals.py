def assert_refused(result, *parts):
    """One line on standard error, which has these parts, and no result."""
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1), result
    for part in parts:
        assert part in result.stderr, result.stderr
