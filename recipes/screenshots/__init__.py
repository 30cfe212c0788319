"""The manual's pictures, taken by following the steps of `docs/tutorials` on a real site in a real browser."""
