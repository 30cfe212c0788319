"""Blind grading: the deck of cards, the card in each rater's hand, and the grades."""
