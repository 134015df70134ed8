"""What the bot does, one folder for each. `bot.app` has their order."""
