"""Translation memories: their units, imports and exports, and the search indexes that follow them."""
