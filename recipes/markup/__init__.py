"""The weights that place tags in a translation."""
