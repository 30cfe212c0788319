"""Checking a repository's documents, and reporting each remark by its line and column."""
