"""The scored ledger: points, their arithmetic, and the models that write and score them."""
