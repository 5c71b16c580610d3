"""What each kind of mail has to say, gathered from the state of things when it goes out."""
