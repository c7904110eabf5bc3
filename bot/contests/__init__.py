"""What lasts over many messages in one room: refereed debates and sparring."""
