"""The use cases that both bots share. A platform only translates to and from these."""
