"""HTML, as a page of its own or inside Markdown."""
