"""A match on disk, and the places where debaters search."""
