"""What to write instead of a part that fails: generators of edits, checks on them, and their ranking."""
