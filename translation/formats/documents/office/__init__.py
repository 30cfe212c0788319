"""Word and PowerPoint files, which are zip archives of XML parts."""
