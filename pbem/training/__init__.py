"""Teaches the judge by self-play. Only `fitting` needs PyTorch, and nothing else imports this."""
