"""Each turn's deadline, so that no game hangs."""
