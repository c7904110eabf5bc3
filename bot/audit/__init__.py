"""Measures a jury: its biases, and its accuracy on labelled debates."""
