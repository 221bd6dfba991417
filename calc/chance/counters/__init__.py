"""The exact counters behind `Rules` and `Space`. docs/counting.md explains their methods."""
