"""What commands share: juries, cases, jobs, the budget and who may ask."""
