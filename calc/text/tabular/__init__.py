"""Reading a tabular file: from a path, bytes or text to lines of cells."""
