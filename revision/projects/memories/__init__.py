"""The translation memories that a project reads from and writes to."""
