"""The picture of Season Sales."""
