"""An account that moves to another address, and seats that pass to another account."""
