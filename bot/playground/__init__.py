"""The same bot in a simulated server, in a local browser.

It is built on private names of simcord's, which is why that is pinned, and why a test drives it.
"""
