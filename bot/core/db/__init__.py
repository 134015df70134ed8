"""The SQLite file: connection, transactions, migrations and backups."""
