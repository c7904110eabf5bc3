"""Turns chat exports, pasted text and captions into neutral chats. Start at `reader`."""
