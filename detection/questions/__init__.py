"""What a sentence leaves open or a translation supplies by itself, and the wordings that settle it."""
