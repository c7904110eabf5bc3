"""The `jurybox` command."""
