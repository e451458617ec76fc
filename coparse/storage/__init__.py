"""What coparse keeps on disk: saved parsers, stages of training and run records."""
