"""Floor 2: pricing, positions, the classic ladder, position codes and seeded draws."""
