"""The Django side, one app for each concern."""
