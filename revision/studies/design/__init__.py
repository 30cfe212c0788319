"""What an experimenter decides before launch, and the record that launch makes of it."""
