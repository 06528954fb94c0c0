"""Where shards are played: threads, worker processes or a cluster. Results are the same in all."""
