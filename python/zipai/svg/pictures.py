"""Whole SVG documents of a card and of a table.

They have no element ids, style sheets or links. So any number can share a page, and converters that
know only part of SVG can read them.
"""

from collections.abc import Iterable, Sequence

from zipai._core import Card, State, View, short_repr
from zipai._errors import RulesError
from zipai.svg import faces
from zipai.svg.canvas import Canvas, DrawnPile, document, shortened
from zipai.text import payments, words
from zipai.text.cards import spoken_name, texts
from zipai.text.catalogue import catalogue
from zipai.text.escaping import printable_line
from zipai.text.guides import guide
from zipai.text.guides.base import Guide, Pile
from zipai.text.seats import seat_names


def card(card: Card | str, style: str | None = None) -> str:
    """One card, as a whole SVG document.

    `style` is `modern` (the default), `sichuan` or `hunan`. It affects only Zi Pai cards.

    >>> zipai.svg.card("红桃K").startswith("<svg")
    True
    """
    face = Card(card)
    size = faces.size(face)
    drawing = faces.placed(face, faces.checked_style(style), (0, 0, *size))
    return document(spoken_name(face), size, drawing, "en")


def table(
    view: View,
    style: str | None = None,
    *,
    lang: str = "en",
    names: Iterable[str | None] | None = None,
) -> str:
    """The table as a seat or a spectator sees it, as a whole SVG document.

    It holds nothing that the view does not. `style` is as in `card`, but by default `sichuan` in
    Paohuzi, where red cards count, and else `modern`. `lang` and `names` are as in `describe`.

    >>> view = zipai.Game("paohuzi").start(seed=1).view(0)
    >>> "Ann" in zipai.svg.table(view, names=["Ann", "Bo", "Cy"])
    True
    """
    if not isinstance(view, View):
        raise RulesError(
            "a table is drawn from a view, such as state.view(seat) or state.public_view(), "
            f"not {short_repr(view)}"
        )
    return _draw(view, [view] * view.game.players, style, lang, names)


def whole_table(state: State) -> str:
    """The table with every seat's cards shown."""
    views = [state.view(seat) for seat in range(state.game.players)]
    return _draw(views[state.player or 0], views, None, "en", None)


def _draw(
    view: View,
    seat_views: Sequence[View],
    style: str | None,
    lang: str,
    names: Iterable[str | None] | None,
) -> str:
    """Draws the middle from `view`, and each seat from its entry in `seat_views`."""
    say = catalogue(lang)
    wording = guide(view.game, say.lang)
    called = [shortened(printable_line(name)) for name in seat_names(say, names, len(seat_views))]
    canvas = Canvas(faces.checked_style(wording.style if style is None else style), say.lang)
    title = say("svg:title", game=wording.title, deal=view.deal + 1)
    backs = [[wording.back]] if view.stock_size else []
    middle = [DrawnPile(say("svg:stock", count=view.stock_size), backs, whole=True)]
    middle += [_pile(wording, pile, whole=True) for pile in wording.middle(view)]
    canvas.panel(title, _status(wording, view, called), middle)
    _draw_win(canvas, wording, view, called)
    for seat, seen in enumerate(seat_views):
        is_dealer = getattr(view, "dealer", None) == seat
        canvas.panel(
            say("svg:dealer", who=called[seat]) if is_dealer else called[seat],
            wording.seen_score(seen, seat),
            [_hand(wording, seen, seat), *(_pile(wording, p) for p in wording.seats(seen)[seat])],
            marked=seat == view.player or seat in view.winners,
        )
    return canvas.document(title)


def _status(wording: Guide, view: View, called: Sequence[str]) -> str:
    if view.over:
        return words.plain(wording.verdict(view, called, None))
    return "" if view.player is None else wording.say("svg:to_move", who=called[view.player])


def _draw_win(canvas: Canvas, wording: Guide, view: View, called: Sequence[str]) -> None:
    """Paohuzi's winning hand, if the deal has just been won."""
    payment = getattr(view, "payment", None)
    if payment is not None and payment.deal == view.deal:
        say = wording.say
        groups = [
            DrawnPile(f"{say(f'game:meld.{meld.kind}')} {meld.points}", [texts(meld.cards)])
            for meld in payment.hand.melds
        ]
        heading = say("svg:winning_hand", who=called[payment.winner])
        canvas.panel(heading, words.plain(payments.calculation(payment, say.lang)), groups)


def _hand(wording: Guide, view: View, seat: int) -> DrawnPile:
    count, is_own = view.hand_sizes[seat], view.seat == seat
    cards = list(map(str, view.hand)) if is_own else [wording.back] * count
    return DrawnPile(wording.say("svg:hand", count=count), [cards] if cards else [], whole=is_own)


def _pile(wording: Guide, pile: Pile, *, whole: bool = False) -> DrawnPile:
    groups = [[wording.back if face == "?" else face for face in each] for each in pile["groups"]]
    return DrawnPile(pile["label"], groups, whole)
