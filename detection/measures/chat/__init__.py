"""A chat model's opinion of a translation, as a measure or beside another measure's verdict."""
