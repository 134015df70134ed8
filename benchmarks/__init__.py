"""Measurements that are too slow, or too dependent on the machine, to be tests."""

from bot.app import register_features

register_features()
