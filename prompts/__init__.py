"""Every word sent to a model."""
