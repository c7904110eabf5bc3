"""From a chat to the anonymised transcript that jurors read."""
