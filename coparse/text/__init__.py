"""Sentences, and how users' files and strings become them."""
