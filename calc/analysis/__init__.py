"""Floor 2: policies, their exact value, simulation and long runs."""
