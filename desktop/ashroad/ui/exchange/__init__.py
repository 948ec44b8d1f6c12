"""The import preview, and the File menu's commands for gangs."""
