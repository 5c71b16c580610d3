"""The database: its tables, its sessions and its migrations."""
