"""The steps from a class list's file to its students: grid, columns, rows."""
