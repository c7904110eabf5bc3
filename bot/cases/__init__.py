"""A request's way from stored case to published verdict."""
