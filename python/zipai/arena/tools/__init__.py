"""The parts of `diff` and `tune`."""
