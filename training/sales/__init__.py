"""Fitting the computer's Season Sales: `python -m training.sales`."""
