"""Models that debate each other and learn, or spar with a person."""
