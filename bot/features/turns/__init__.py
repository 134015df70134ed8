"""What players do in a running game, by button, command or DM."""
