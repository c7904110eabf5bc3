"""What the core needs from language models: questions, estimates, caching and caps."""
