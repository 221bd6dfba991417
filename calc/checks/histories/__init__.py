"""A whole bet history: reading it, checking each round, and judging the luck."""
