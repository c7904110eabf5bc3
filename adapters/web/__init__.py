"""`/healthz` and `/metrics`, for whoever watches over a running bot."""
