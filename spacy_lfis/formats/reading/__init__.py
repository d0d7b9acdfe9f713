"""From users' paths and bytes to records."""
