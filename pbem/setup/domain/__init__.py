"""Checks the DNS records that mail from and to a site's own domain depends on.

Each check returns what it found, raises `SetupError` with the record to add or mend, or raises
`UncheckedError`. checkdmarc would bring sixteen packages, and compares no DKIM key.
"""
