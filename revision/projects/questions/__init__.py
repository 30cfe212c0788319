"""What readers see and ask, and the comments on a sentence."""
