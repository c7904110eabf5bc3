"""`jurybox ledger` and `standards`."""
