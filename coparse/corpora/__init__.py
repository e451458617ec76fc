"""Finding, fetching and reading corpora."""
