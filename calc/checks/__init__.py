"""Floor 2: auditing a ladder and verifying a round."""
