"""`zipai.describe`: the parts of a game in plain words, for an application's users."""

from collections.abc import Iterable

from zipai import _core
from zipai._core import Action, Card, Event, Meld, View
from zipai._errors import CardError, IllegalMove, RulesError
from zipai.payments import Payment
from zipai.text import payments, words
from zipai.text.catalogue import Catalogue, catalogue
from zipai.text.guides import guide
from zipai.text.refusals import refusal
from zipai.text.scene import ranked
from zipai.text.seats import checked_names, seat_names


def describe(
    thing: Card | Action | Meld | Event | IllegalMove | CardError | Payment | View,
    *,
    lang: str = "en",
    names: Iterable[str | None] | None = None,
) -> str:
    """Puts a card, move, meld, event, refusal, payment or finished view into words.

    `lang` is `"en"` or `"zh"` (simplified Chinese), or a locale's name such as `"zh-CN"`. `names`
    has a name for each seat; a seat without one is called by its number.

    The result is plain text, so escape it for HTML or Markdown. A payment or a view takes several
    lines. The wording may change in any release.

    >>> zipai.describe(zipai.Card("QH")), zipai.describe(zipai.Card("b7"), lang="zh")
    ('queen of hearts', '大柒')
    >>> state = zipai.Game("zhen-pai").start(seed=1)
    >>> state.apply("draw")
    >>> zipai.describe(state.view(1).events[-1], names=["Ann", "Bo", "Cy"])
    'Ann pairs big 8-8 (+1).'
    """
    say = catalogue(lang)
    return words.spoken(_marked(say, thing, checked_names(names)), say.lang)


def _marked(say: Catalogue, thing: object, names: list[str | None] | None) -> str:
    if isinstance(thing, Card):
        return words.braced([thing])
    if isinstance(thing, Action):
        return words.move(say, thing)
    if isinstance(thing, Meld):
        return _meld(say, thing)
    if isinstance(thing, Event):
        if thing.seat is None:
            return words.sentence(say, None, [words.table_event(say, thing)])
        who = seat_names(say, names, thing.seat + 1)[thing.seat]
        return words.sentence(say, words.literal(who), [words.deed(say, thing)])
    if isinstance(thing, IllegalMove | CardError):
        return refusal(say, thing, seat_names(say, names, len(names or ())))
    if isinstance(thing, Payment):
        return "\n".join(_payment(say, thing, seat_names(say, names, len(thing.transfers))))
    if isinstance(thing, View):
        return "\n".join(_ending(say, thing, seat_names(say, names, thing.game.players)))
    raise RulesError(
        "describe takes a Card, Action, Meld, Event, IllegalMove, CardError, Payment or "
        f"finished View, not {_core.short_repr(thing)}"
    )


def _meld(say: Catalogue, meld: Meld) -> str:
    # A meld does not know its game. Only Paohuzi has these kinds.
    if meld.points and meld.kind in ("peng", "kan", "wei", "pao", "ti"):
        return words.meld(say, meld) + words.hand_points(say, meld.points)
    return words.meld(say, meld) + words.gain(say, meld.points)


def _payment(say: Catalogue, payment: Payment, names: list[str]) -> list[str]:
    winner, deal = words.literal(names[payment.winner]), payment.deal + 1
    if payment.discarder is None:
        headline = say("payment:won", who=winner, deal=deal)
    else:
        discarder = words.literal(names[payment.discarder])
        headline = say("payment:won_on_discard", who=winner, deal=deal, discarder=discarder)
    lines = [headline, *payments.result(payment, names, say.lang)]
    return [words.sentence(say, None, [line]) for line in lines]


def _ending(say: Catalogue, view: View, names: list[str]) -> list[str]:
    if not view.over:
        raise RulesError("this view's game is not over; until it is, describe its events")
    wording = guide(view.game, say.lang)
    lines = [wording.verdict(view, names, None)]
    for seat in ranked(view):
        score = wording.score(view.scores[seat])
        lines.append(say("game:standing", who=words.literal(names[seat]), score=score))
    payment = getattr(view, "payment", None)
    if payment is not None and payment.deal == view.deal:
        lines += _payment(say, payment, names)
    return lines
