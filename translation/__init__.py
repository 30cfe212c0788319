"""Text in, text out: engines, sentence splitting and file formats. No Django."""
