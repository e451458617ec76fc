"""The parsers inside other people's tools."""
