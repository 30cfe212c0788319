"""Reading the files that people give us."""
