"""One small adapter for each translation system, and the wrappers that they share."""
