"""Which chat, which messages and which people to judge, chosen without a model call."""
