"""Games and results as text. This package imports no terminal, page, SVG or arena code."""
