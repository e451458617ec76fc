"""The speed page's stopwatches, and the baselines that it times."""
