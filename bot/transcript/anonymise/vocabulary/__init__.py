"""Word lists, written by a model for this project. All hold folded keys."""
