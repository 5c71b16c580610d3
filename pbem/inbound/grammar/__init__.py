"""What typed lines ask for."""
