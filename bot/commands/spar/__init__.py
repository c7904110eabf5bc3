"""`/spar`: a person argues with the bot."""
