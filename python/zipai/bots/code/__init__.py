"""A bot's code: finding, importing, sending and fingerprinting it."""
