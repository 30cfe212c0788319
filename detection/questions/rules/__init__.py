"""Questions that come from the structure of a Japanese sentence, whatever its words are."""
