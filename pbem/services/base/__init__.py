"""What every service stands on: the site, refusals, limits, leases and the outbox."""
