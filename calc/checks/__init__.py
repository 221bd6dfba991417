"""Floor 3: auditing a ladder and verifying a round."""
