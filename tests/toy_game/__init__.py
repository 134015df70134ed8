"""Hopscotch, a third game, written as a feature's folder would be. Only tests list it."""
