"""`zipai games`, `zipai bots` and `zipai rules`. Each imports Rich only when it runs."""

from zipai.cli.options import GameName, Lang, language, read_game


def games() -> None:
    """List the games."""
    from zipai.terminal.listings import show_games

    show_games()


def bots() -> None:
    """List the built-in bots, and the ways to name your own."""
    from zipai.terminal.listings import show_bots

    show_bots()


def rules(game: GameName, lang: Lang = None) -> None:
    """Explain a game's rules and options."""
    from zipai.terminal.listings import show_rules

    show_rules(read_game(game, None), language(lang))
