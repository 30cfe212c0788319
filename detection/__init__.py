"""Which part of this sentence fails in translation. No Django."""
