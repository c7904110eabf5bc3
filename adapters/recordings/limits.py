"""How much sound is taken, and how much of it goes to a model at once."""

MAX_HOURS = 4
# Some hosted models silently stop writing at 2,000 tokens, which fast talk reaches in 8 minutes.
PIECE_SECONDS = 300
MAX_UPLOAD_MEGABYTES = 25  # OpenAI's and Groq's limit
