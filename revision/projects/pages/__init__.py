"""The pages of projects. They hold no rules: those are in the modules that the API calls too."""
