"""`zipai hint`."""

import json
from typing import Annotated, Any

import typer

from zipai.cli.options import (
    AdviseBy,
    Iterations,
    Lang,
    RuleTexts,
    SearchSeed,
    game_name,
    language,
    read_rules,
)


def _seen(metavar: str, text: str, *flags: str) -> Any:
    """An option for one part of the position.

    Give `flags` if `metavar` is the option's name: Typer 0.27 would spell the flag in capitals.
    """
    return typer.Option(*flags, metavar=metavar, help=text, show_default=False)


def hint(
    source: Annotated[
        str,
        typer.Argument(
            metavar="GAME|POSITION",
            help="A game, with --hand and the rest; or a JSON file, as from view.to_dict().",
        ),
    ],
    hand: Annotated[str | None, _seen("CARDS", "Your cards, with any just drawn.")] = None,
    seat: Annotated[str | None, _seen("SEAT", "Your seat; 0 by default.", "--seat")] = None,
    scores: Annotated[str | None, _seen("N,N,...", "The scores that you can see.")] = None,
    deal: Annotated[str | None, _seen("N", "Which deal it is, from 0.")] = None,
    hand_sizes: Annotated[str | None, _seen("N,N,...", "How many cards each holds.")] = None,
    stock_size: Annotated[str | None, _seen("N", "How many cards are in the stock.")] = None,
    table: Annotated[str | None, _seen("CARDS", "Chinese Ten: the table.")] = None,
    captured: Annotated[str | None, _seen("CARDS/...", "Chinese Ten: the captures.")] = None,
    pending: Annotated[str | None, _seen("CARD", "Chinese Ten: the card to capture with.")] = None,
    dealer: Annotated[str | None, _seen("SEAT", "Chinese Ten, Paohuzi: the dealer.")] = None,
    offer: Annotated[str | None, _seen("CARD", "Zi Pai: the card that you can claim.")] = None,
    drawn: Annotated[str | None, _seen("CARD", "Zi Pai: the card that you drew.")] = None,
    melds: Annotated[str | None, _seen("SETS/...", "Zi Pai: the sets or pairs laid.")] = None,
    discards: Annotated[str | None, _seen("CARDS/...", "Zi Pai: the dead cards.")] = None,
    phase: Annotated[str | None, _seen("PHASE", "Zi Pai: the part of the turn.", "--phase")] = None,
    offer_from: Annotated[str | None, _seen("SEAT", "Paohuzi: who offered the card.")] = None,
    offer_turned: Annotated[
        bool | None, typer.Option("--offer-turned", help="Paohuzi: it was turned, not discarded.")
    ] = None,
    passed: Annotated[str | None, _seen("CARDS", "Paohuzi: your passes and discards.")] = None,
    shown: Annotated[str | None, _seen("CARD", "Paohuzi: the dealer's 21st card.")] = None,
    draws: Annotated[str | None, _seen("N", "Paohuzi: drawn deals just before this.")] = None,
    *,
    context: typer.Context,
    rule: RuleTexts = None,
    iterations: Iterations = None,
    seed: SearchSeed = None,
    by: AdviseBy = "wins",
    as_json: Annotated[bool, typer.Option("--json", help="Print the ranking as JSON.")] = False,
    lang: Lang = None,
) -> None:
    """Rank your moves in a position from a real table.

    Where an option has a part for each seat, start at seat 0 and put / between seats. Put commas
    between sets; write (s4 s4 s4) for your own face-down set, and ??? for another player's.

    \b
    zipai hint chinese-ten --hand "AS 5H KD 3C 7D 9S" --table "KH 2C 5D 6S"
    zipai hint zhen-pai --hand "s1 s2 s5 s9 b1 b2 b4 b6 b7 b8 b9" --offer s2 \\
        --melds "s10 s10, b3 b3 / s7 s7, s3 s3, b8 b8 / s4 s4, s8 b8"
    """
    from zipai import advice
    from zipai.positions import read_position

    lang = language(lang)
    settings = ("source", "rule", "iterations", "seed", "by", "as_json", "lang")
    given = context.params.items()
    seen = {name: text for name, text in given if name not in settings and text is not None}
    view = read_position(game_name(source), read_rules(rule), seen)
    advice.check_can_advise(view, lang)
    ranking = advice.hint(view, iterations=iterations, seed=seed, by=by)
    if as_json:
        print(json.dumps(ranking.to_dict()))
    else:
        from zipai.terminal.advice import show_hint

        show_hint(view, ranking, by, lang)
