"""Floor 1: cells, rules, counting, pricing, positions and the classic ladder."""
