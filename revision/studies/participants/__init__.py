"""What participants do and are shown while they revise."""
