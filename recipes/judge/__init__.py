"""This package trains the judge, from examples that an engine makes and grades. `recipes/README.md` has the method."""
