"""LanguageTool's HTTP API, which browser extensions and editors already speak."""
