"""What both the tests and the benchmarks use to set the service up and to play."""
