"""What Word, PowerPoint, HTML and Markdown share: paragraphs whose formatting becomes chips, and comes back."""
