"""Durable jobs: DBOS queues and runs them, and a roll call finds the workers that died."""
