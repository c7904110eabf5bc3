"""`jurybox audit` and `eval`."""
