"""The crown ledger, and `/crowns`."""
