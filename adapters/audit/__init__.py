"""The files behind `jurybox audit` and `jurybox eval`."""
