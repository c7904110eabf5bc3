"""What the product means, with no chat, SQL or provider library."""
