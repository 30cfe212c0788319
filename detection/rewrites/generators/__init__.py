"""Each proposes edits of one kind to a sentence. None of them judges a translation."""
