"""Translation Memory eXchange: versions 1.1 to 1.4b in, 1.4b out, one unit at a time."""
