"""How alike two texts are, by their words alone."""

from bot.words import words


def likeness(first: str, second: str) -> float:
    """The share of their distinct words that both have, from 0 to 1."""
    a, b = set(words(first)), set(words(second))
    return len(a & b) / len(a | b) if a | b else float(first == second)
