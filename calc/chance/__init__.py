"""Floor 1: rules, events, spaces and distributions. Nothing here knows a price."""
