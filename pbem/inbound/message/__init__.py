"""What a mail is made of: its parts, who or what sent it, and the lines that were typed."""
