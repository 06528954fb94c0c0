"""A person's game against bots: the parts that do not depend on a terminal or a browser."""
