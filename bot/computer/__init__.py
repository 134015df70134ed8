"""The computer players. They are handed a seat's view, and so know no hidden hand."""
