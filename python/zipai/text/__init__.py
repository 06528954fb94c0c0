"""Games and results in words. It knows no terminal, page or arena."""
