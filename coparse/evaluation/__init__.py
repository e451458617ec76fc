"""Scores, baselines and intervals. Gold trees stop here."""
