"""Makes text from users and bots safe to show."""


def printable(text: str) -> str:
    """Replaces each character that is not printable, such as a control code, with its escape."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
