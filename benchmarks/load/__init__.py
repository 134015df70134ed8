"""The real process under load: `python -m benchmarks.load`."""
