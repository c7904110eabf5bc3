"""The outside world: chat platforms, export files, model providers and the terminal."""
