"""Commands, buttons, DMs and posting. The only package that imports discord."""
