"""Bots: the base class, specs and loading."""
