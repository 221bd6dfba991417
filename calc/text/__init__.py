"""Floor 0: reading typed numbers, and plain data as text, tables and static pictures."""
