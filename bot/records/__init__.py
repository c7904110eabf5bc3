"""What is stored, and the stores that hold it. Field names here are part of the database format."""
