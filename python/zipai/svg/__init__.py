"""Pictures of cards, and the printed deck."""
