"""A project's documents: adding one, analysing it a portion at a time, and exporting it."""
