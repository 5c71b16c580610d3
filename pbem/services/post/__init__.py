"""Mail and webhooks: ordering, writing and sending them, and keeping what comes in."""
