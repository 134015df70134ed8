"""The picture of Blockade."""
