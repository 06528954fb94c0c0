"""Feeds the parsers valid input with a few things changed, and uses whatever they accept."""
