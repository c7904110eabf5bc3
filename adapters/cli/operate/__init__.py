"""`jurybox init`, `doctor`, `serve`, `worker`, `backup` and `restore`."""
