"""Speech as text: recordings through Whisper, and the captions of videos on the web."""
