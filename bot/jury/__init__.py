"""Ballots, the tally and the blind judge."""
