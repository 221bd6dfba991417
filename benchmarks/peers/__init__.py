"""General-purpose counters that the benchmarks compare ours with."""
