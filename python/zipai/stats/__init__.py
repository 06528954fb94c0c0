"""Statistics over boards."""
