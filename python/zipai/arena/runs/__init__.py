"""Run files: writing, resuming, reading and exporting them."""
