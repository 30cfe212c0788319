"""Exact, fuzzy and concordance search in translation memories."""
