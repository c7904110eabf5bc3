"""The jury: ballots, reserves, the tally and the blind judge. Start with `jury.py`."""
