"""Durable jobs: DBOS queues and runs them, and heartbeats show the workers that died."""
