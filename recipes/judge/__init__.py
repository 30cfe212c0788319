"""This package trains the judge, from examples that an engine makes and grades. `docs/training.md` has the method."""
