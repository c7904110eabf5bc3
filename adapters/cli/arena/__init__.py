"""`jurybox arena`, `spar` and `simulate`."""
