"""`jurybox judge`, `transcript`, `arguments`, `history` and `show`."""
