"""What `jurybox doctor` checks. A failure comes with its fix."""
