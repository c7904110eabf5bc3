"""What any chat platform gives and shows, in neutral terms."""
