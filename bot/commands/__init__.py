"""What each chat command and button does. `bot.app` lists them."""
