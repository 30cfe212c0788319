"""Installing, serving and watching over the whole."""
