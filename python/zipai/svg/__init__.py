"""Pictures of cards and tables, as SVG."""

from zipai.svg.faces import sprite
from zipai.svg.pictures import card, table

__all__ = ["card", "sprite", "table"]
