"""Making a cast, by chat or from a file."""
