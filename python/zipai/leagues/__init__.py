"""A standing contest among a folder's entries, played as many short runs and kept in one file."""
