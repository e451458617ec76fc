"""The packaged parsers' model cards, written from their records."""
