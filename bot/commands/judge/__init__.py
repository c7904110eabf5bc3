"""`/judge`: its summary, its checks and its job. Start with `job.py`."""
