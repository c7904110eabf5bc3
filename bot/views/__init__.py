"""Everything said to users, as plain text that each platform lays out and escapes."""
