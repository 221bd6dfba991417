"""The parts that all tools share."""
