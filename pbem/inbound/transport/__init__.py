"""The ways by which mail arrives, and the queue in which it waits for a worker."""
