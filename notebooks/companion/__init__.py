"""What the book's notebooks share: records, published figures, verdicts, tables and plots."""
