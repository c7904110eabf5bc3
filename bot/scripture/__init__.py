"""Finds Scripture citations and checks them against public-domain translations."""
