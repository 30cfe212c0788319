"""A project's sentences: the queue, revisions, corrections and reviews."""
