# The docstrings are copies. Edit them in rust/py/src, build, and run tests/api/stub_docs.py.

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Final, Literal, TypeAlias, TypedDict, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

from zipai.advice import Out
from zipai.payments import Bonus, DealResult, Payment
from zipai.types import (
    CardsLike,
    EventKind,
    Fact,
    MeldKind,
    MoveLike,
    Order,
    Phase,
    Suit,
    Verb,
    Verdict,
    ViewDict,
)

__all__ = [
    "MAX_BOTS",
    "MAX_ITERATIONS",
    "MAX_ROWS",
    "PAYOFF_UNIT",
    "SCORE_UNIT",
    "TENSOR_MAX",
    "VERSION",
    "WIN_UNIT",
    "Action",
    "Analysis",
    "Boards",
    "CallMarker",
    "Card",
    "Event",
    "Game",
    "GameReader",
    "Journal",
    "Luck",
    "Meld",
    "MoveReader",
    "ProgramLines",
    "SequentialTest",
    "ShardReader",
    "Split",
    "State",
    "Tally",
    "Updates",
    "Vector",
    "View",
    "ViewReader",
    "ViewWriter",
    "about",
    "answer_ids",
    "builtin_bots",
    "builtin_choice",
    "builtin_spec",
    "builtin_values",
    "builtin_version",
    "changed_rules",
    "check_number",
    "count_json_values",
    "cpu_limit",
    "csv_lines",
    "describe_options",
    "forfeit_score",
    "games",
    "json_members",
    "only_answer",
    "pick_seed",
    "play_game",
    "playout_cost",
    "rate_moves",
    "second_opinion",
    "short_repr",
    "suggest",
    "usual_answer",
]

@final
class Card:
    """A card of either deck. It equals its canonical text, and has the same hash.

    `Card(text)` reads a card as people type it: `"10H"`, `"10♥"`, `"红桃10"`, `"s7"` or `"七"`.
    French cards sort by rank and then `C D H S`. Zi Pai cards sort as `s1 … b10 w`.

        >>> card = zipai.Card("10♥")
        >>> card, card.rank, card.suit
        (Card('10H'), 10, 'H')
        >>> zipai.Card("七") == "s7"
        True
    """

    def __new__(cls, text: Card | str) -> Self: ...
    @property
    def rank(self) -> int:
        """1 to 13, or 0 for the wild card."""

    @property
    def suit(self) -> Suit:
        """A French suit (`C D H S`), or `s` (small), `b` (big) or `w` (wild)."""

    def _repr_svg_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __lt__(self, other: Card, /) -> bool: ...
    def __le__(self, other: Card, /) -> bool: ...
    def __gt__(self, other: Card, /) -> bool: ...
    def __ge__(self, other: Card, /) -> bool: ...

@final
class Action:
    """A move. It equals its canonical text, and hashes and sorts like that text.

    Get one from `legal`, `game.actions` or `game.action(text)`.

        >>> move = zipai.Game("2-7-10").action("lay 二七十")
        >>> move, move.verb
        (Action('lay s2 s7 s10'), 'lay')
    """

    @property
    def id(self) -> int:
        """Its index in `game.actions`: the same under all options and in every release."""

    @property
    def verb(self) -> Verb:
        """The first word of the move. `zipai.types.Verb` lists them."""

    @property
    def cards(self) -> tuple[Card, ...]:
        """The physical cards. A starred card in the text is the wild card, `w`."""

    @property
    def faces(self) -> tuple[Card, ...]:
        """What each of `cards` stands for. It differs only for the wild card."""

    @property
    def points(self) -> int:
        """In 2-7-10, the value of the set. Otherwise 0.

        The set counts as face down for `lay`, and as face up for `claim`. A move with one
        card is worth the face-up kai.
        """

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __lt__(self, other: Action, /) -> bool: ...
    def __le__(self, other: Action, /) -> bool: ...
    def __gt__(self, other: Action, /) -> bool: ...
    def __ge__(self, other: Action, /) -> bool: ...

@final
class Meld:
    """A capture, set or pair.

    If it is hidden from the viewer, all attributes except `size` and `face_down` are `None`.

        >>> (meld,) = zipai.Game("2-7-10").sets("s2 s7 s10")
        >>> meld.kind, meld.size
        ('2-7-10', 3)
    """

    @property
    def kind(self) -> MeldKind | None:
        """What sort of meld it is.

        Chinese Ten has `capture`. 2-7-10 has `dui`, `kai`, `2-7-10` and `chi`. Zhen Pai has
        `pure` and `mixed`. Paohuzi has `peng`, `kan`, `wei`, `pao`, `ti`, `chi` and `pair`.
        """

    @property
    def cards(self) -> tuple[Card, ...] | None:
        """The physical cards."""

    @property
    def faces(self) -> tuple[Card, ...] | None:
        """What each of `cards` stands for. It differs only for the wild card."""

    @property
    def size(self) -> int:
        """How many cards it holds."""

    @property
    def face_down(self) -> bool:
        """Whether it was laid face down. This stays true after it is shown at the end."""

    @property
    def points(self) -> int | None:
        """What it adds to its owner's score; in Paohuzi, to the points of the hand."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Split:
    """A complete Paohuzi hand, divided into its groups. `game.best_hand` returns one.

    Splits with the same groups are equal.
    """

    @property
    def melds(self) -> tuple[Meld, ...]:
        """All seven groups: those already made, then those of the free cards. A pair is last."""

    @property
    def points(self) -> int:
        """The sum of the points of the groups."""

    @property
    def value(self) -> int | None:
        """What a win with this hand is worth. `None` if it has too few points to win."""

    @property
    def bonuses(self) -> tuple[Bonus, ...]:
        """The rows of the game's bonuses that count towards `value`."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Event:
    """Something that happened, as one seat saw it.

    >>> state = zipai.Game("zhen-pai").start(seed=1)
    >>> state.apply("draw")
    >>> event = state.view(1).events[-1]
    >>> event.kind, event.seat, event.cards
    ('pair', 0, (Card('b8'), Card('b8')))
    """

    @property
    def kind(self) -> EventKind:
        """A move's verb, or something automatic. `zipai.types.EventKind` lists them."""

    @property
    def deal(self) -> int:
        """The deal that it belongs to, from 0."""

    @property
    def seat(self) -> int | None:
        """The seat that it is about; `None` for the opening table and for `deal_end`."""

    @property
    def cards(self) -> tuple[Card, ...] | None:
        """The physical cards, or `None` if they are hidden."""

    @property
    def points(self) -> int | None:
        """The points gained (for `show`, the set's value), or `None` if they are hidden."""

    @property
    def meld(self) -> int | None:
        """The index in `view.melds[seat]` of the set that it is about, if any."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Game:
    """A game with its options. Games with the same name and options are equal.

    `Game(name, **rules)` raises `RulesError` for a bad name or option.

        >>> game = zipai.Game("2-7-10", target=21)
        >>> game.players, game.rules["target"], game.rules["wild"]
        (3, 21, False)
    """

    def __new__(cls, name: str, **rules: bool | int | str) -> Self: ...
    @property
    def name(self) -> str:
        """The name as `zipai.games()` lists it."""

    @property
    def players(self) -> int:
        """The number of seats."""

    @property
    def objective(self) -> Order:
        """What the game is played for: `"score"` in Paohuzi, and `"wins"` in the others."""

    @property
    def rules(self) -> Mapping[str, Any]:
        """Every option, with defaults filled in."""

    @property
    def actions(self) -> tuple[Action, ...]:
        """Every move of the game, by id."""

    def action(self, text: MoveLike) -> Action:
        """Finds a move by its id, or by its text as people type it."""

    def start(
        self,
        seed: int | None = None,
        *,
        decks: Iterable[CardsLike] = (),
        hands: Mapping[int, CardsLike] | None = None,
        table: CardsLike | None = None,
        stock: CardsLike | None = None,
    ) -> State:
        """Deals a new game from a seed of 0 to 2⁶⁴−1. `None` picks a seed below 2⁵³.

        `decks` sets the order of the cards for the first deals: each is a whole deck, top card
        first. Later deals, and the jack that picks the dealer, come from the seed.

        Or choose only some cards of the first deal, and leave the rest to the seed: `hands` by
        seat, Chinese Ten's `table`, and the top of the `stock`.

            >>> game = zipai.Game("chinese-ten")
            >>> game.start(seed=7).hands == game.start(seed=7).hands
            True
            >>> "KH" in game.start(seed=7, hands={0: "KH 5S"}, table="KD").hands[0]
            True
        """

    def view(self, **what_i_see: object) -> View:
        """Builds a view from what you see at a real table.

        The keywords are the names of a view's attributes. Raises `RulesError`, with the reason,
        if the position is impossible.

            >>> hand = "s1 s2 s3 s4 s5 s6 s7 s8 s9 b1 b2 b3 b4 b5 b6 b7 b8 b9 s10 s10 b10"
            >>> view = zipai.Game("paohuzi").view(hand=hand, phase="discard")
            >>> "discard b10" in view.legal
            True
        """

    def sets(self, cards: CardsLike) -> tuple[Meld, ...]:
        """Every capture, set or pair that the cards can make, with its face-up value."""

    def best_hand(
        self,
        free: CardsLike,
        groups: Iterable[str | Meld] | str = (),
        *,
        facts: Mapping[Fact, int] | None = None,
    ) -> Split | None:
        """Paohuzi: the complete split with the most points, or `None` if there is no split.

        `free` includes the winning card. `groups` are the groups already made, like `"kan s4"`
        and `"chi s1 s2 s3"`. The split's `value` is what it is worth under this game's bonuses.
        `facts` gives what the cards do not show, like `{"self": True, "draws": 2}`.

            >>> free = "s1 s2 s3 s4 s5 s6 s7 s8 s9 b1 b2 b3 b4 b5 b6 b7 b8 b9"
            >>> split = zipai.Game("paohuzi").best_hand(free, ["kan s10"])
            >>> len(split.melds), split.points, split.value
            (7, 12, None)
            >>> game = zipai.Game("paohuzi", min_points=9)
            >>> game.best_hand(free, ["kan s10"], facts={"self": True}).value
            3
        """

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class State:
    """A game in progress, with all its hidden cards. Give players a `view`, never this.

    Start one with `game.start()`.

        >>> state = zipai.Game("zhen-pai").start(seed=1)
        >>> state.apply("draw")
        >>> state.history, state.player, state.over
        ((Action('draw'),), 0, False)
    """

    @property
    def game(self) -> Game:
        """The game being played."""

    @property
    def seed(self) -> int:
        """The seed of every shuffle."""

    @property
    def player(self) -> int | None:
        """The seat to move, or `None` when the game is over."""

    @property
    def over(self) -> bool:
        """Whether the game has ended."""

    @property
    def deal(self) -> int:
        """The current deal, from 0. After the end of the game, the last deal."""

    @property
    def legal(self) -> tuple[Action, ...]:
        """The moves of the player to move, in id order."""

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's cards, sorted."""

    @property
    def scores(self) -> tuple[int, ...]:
        """The true scores, face-down sets included."""

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won. Empty until the game is over, and if nobody won."""

    @property
    def payoffs(self) -> tuple[float, ...]:
        """Each seat's share of the win. Zeros until the game is over; then they sum to 1."""

    @property
    def history(self) -> tuple[Action, ...]:
        """The moves so far."""

    @property
    def payment(self) -> Payment | None:
        """Paohuzi: the last deal that was won, as a `Payment`. `None` until there is one."""

    @property
    def winning_hand(self) -> Split | None:
        """Paohuzi, after a win: the last winner's groups."""

    @property
    def reckoning(self) -> str | None:
        """Paohuzi, after a win: how the last payment was calculated, in words."""

    def _events(self) -> list[Event]: ...
    def apply(self, action: MoveLike, *, seat: int | None = None) -> None:
        """Makes a move, given as an `Action`, its id or its text.

        Raises `IllegalMove` with the reason, or `CardError`. A refused move changes nothing.
        With `seat`, the move is refused unless that seat is to move.
        """

    def view(self, seat: int | None = None) -> View:
        """What one seat may know. By default, the seat is the player to move.

        So `view(None)` shows that player's hand. For a spectator, use `public_view()`.
        """

    def public_view(self) -> View:
        """What a spectator may know: no hand, and no face-down card. Its `seat` is `None`.

        >>> view = zipai.Game("zhen-pai").start(seed=1).public_view()
        >>> view.seat, view.hand, view.player
        (None, (), 0)
        """

    def copy(self) -> State:
        """An independent copy."""

    def at(self, n: int) -> State:
        """A new state: this game after its first `n` moves. Use it to undo."""

    def playout(self, bot: str = "expert", seed: int | None = None) -> State:
        """A finished copy, played at native speed by the built-in `bot` in every seat.

        The cards stay as they are. `seed` is only for a bot that makes random choices.

            >>> state = zipai.Game("zhen-pai").start(seed=1)
            >>> state.playout().over, state.over
            (True, False)
        """

    def to_json(self) -> str:
        """The game's record. It holds the seed, so hide it from the players until the end."""

    @classmethod
    def from_json(cls, text: str | bytes) -> State:
        """Loads a record and checks every move. Raises `RecordError`.

        >>> state = zipai.Game("zhen-pai").start(seed=1)
        >>> zipai.State.from_json(state.to_json()) == state
        True
        """

    def __copy__(self) -> State: ...
    def __deepcopy__(self, memo: object) -> State: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]

@final
class View:
    """All that one seat may know. It is a snapshot: later moves do not change it.

    Reading an attribute that belongs to another game raises `AttributeError`.

        >>> view = zipai.Game("zhen-pai").start(seed=1).view()
        >>> view.seat, view.phase, "draw" in view.legal
        (0, 'take', True)
    """

    @property
    def game(self) -> Game:
        """The game being played."""

    # Not `int | None`: a bot's view always has a seat, and bots should not have to check.
    @property
    def seat(self) -> int | Any:
        """The seat whose view this is. `None` in a spectator's view, which a bot never gets."""

    @property
    def player(self) -> int | None:
        """The seat to move.

        `None` when the game is over, and while another seat is asked about a card or a win. In a
        room's updates, also when a card has just been offered and when a deal has just ended.
        """

    @property
    def over(self) -> bool:
        """Whether the game has ended."""

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won. Empty until the game is over, and if nobody won."""

    @property
    def payoffs(self) -> tuple[float, ...]:
        """Each seat's share of the win. Zeros until the game is over; then they sum to 1."""

    @property
    def deal(self) -> int:
        """The current deal, from 0. After the end of the game, the last deal."""

    @property
    def legal(self) -> tuple[Action, ...]:
        """This seat's moves in id order. Empty unless this seat is to move."""

    @property
    def hand(self) -> tuple[Card, ...]:
        """This seat's cards, sorted. They include the card just drawn."""

    @property
    def hand_counts(self) -> Mapping[Card | str, int]:
        """A read-only mapping from each card of the deck to its copies in `hand`, which may be 0.

        >>> view = zipai.Game("2-7-10").start(seed=1).view()
        >>> view.hand_counts["s7"] == view.hand.count("s7")
        True
        """

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""

    @property
    def stock_size(self) -> int:
        """How many cards are left in the stock."""

    @property
    def scores(self) -> tuple[int, ...]:
        """The scores. Other seats' face-down points are left out until the deal ends."""

    @property
    def unseen(self) -> tuple[Card, ...]:
        """This deal's cards that the seat has not seen, sorted, one entry per copy."""

    @property
    def unseen_counts(self) -> Mapping[Card | str, int]:
        """A read-only mapping from each card of the deck to its copies in `unseen`."""

    @property
    def events(self) -> tuple[Event, ...]:
        """The whole game's events, as the seat saw them."""

    @property
    def dealer(self) -> int:
        """Chinese Ten and Paohuzi: this deal's dealer."""

    @property
    def table(self) -> tuple[Card, ...]:
        """Chinese Ten: the cards that can be captured, sorted."""

    @property
    def captured(self) -> tuple[tuple[Card, ...], ...]:
        """Chinese Ten: the cards that each seat has captured this deal, oldest first."""

    @property
    def pending(self) -> Card | None:
        """Chinese Ten: the card that waits for its player to choose what it captures."""

    @property
    def phase(self) -> Phase | None:
        """Zi Pai games: what the player to move must decide.

        In 2-7-10 and Zhen Pai: `take`, `lay` (2-7-10, after a draw) or `discard`.
        In Paohuzi: `win`, `peng`, `chi`, `bi` or `discard`, and `None` when `player` is `None`.
        """

    @property
    def melds(self) -> tuple[tuple[Meld, ...], ...]:
        """Zi Pai games: each seat's sets or pairs this deal, oldest first."""

    @property
    def discards(self) -> tuple[tuple[Card, ...], ...]:
        """Zi Pai games: each seat's unclaimed discards this deal, oldest first."""

    @property
    def offer(self) -> Card | None:
        """Zi Pai games: the card that can be claimed now."""

    @property
    def drawn(self) -> Card | None:
        """Zi Pai games: the card that this seat has drawn this turn."""

    @property
    def offer_from(self) -> int | None:
        """Paohuzi: the seat that turned or discarded the offer."""

    @property
    def offer_turned(self) -> bool:
        """Paohuzi: whether there is an offer that was turned, or shown by the dealer."""

    @property
    def passed(self) -> tuple[Card, ...]:
        """Paohuzi: the cards that this seat has passed or discarded, and is not offered again.

        If the seat holds a free pair of a card, that card is listed once for the peng that it
        passed, and a second time if it passed the chi too.
        """

    @property
    def draws(self) -> int:
        """Paohuzi: how many deals in a row were drawn just before this one."""

    @property
    def groups_made(self) -> tuple[int, ...]:
        """Paohuzi: how often each seat has made a group or a quad in play this deal."""

    @property
    def shown(self) -> Card | None:
        """Paohuzi: the dealer's 21st card in this deal."""

    @property
    def discarded(self) -> tuple[tuple[Card, ...], ...]:
        """Paohuzi: the kinds of card that each seat has discarded this deal, claimed or not."""

    @property
    def ruled_out(self) -> tuple[tuple[Card, ...], ...]:
        """Paohuzi: what turns, discards and chis have shown about each seat's hand.

        A card is listed once if the seat holds at most one copy, and twice if it holds none.
        """

    @property
    def payment(self) -> Payment | None:
        """Paohuzi: the last deal that was won, as a `Payment`. `None` until there is one."""

    @property
    def winning_hand(self) -> Split | None:
        """Paohuzi: the `hand` of `payment`, if there is one."""

    @property
    def waits(self) -> tuple[Out, ...]:
        """Paohuzi: an `Out` for each card that would complete the hand as it stands.

        It is empty if there is none, and while the seat has yet to discard.
        """

    def waits_after(self, action: MoveLike) -> tuple[Out, ...]:
        """Paohuzi: the `waits` after a legal discard or pass. Empty for any other legal move."""

    @property
    def hand_groups(self) -> tuple[Meld, ...]:
        """Paohuzi: the groups inside `hand`, to draw it in columns. Some cards may be in none.

        The kans come first. The free cards make the most points, then the most chis, then the most
        pairs. Only a kan's points are certain, since free cards can still be split in another way.
        """

    @property
    def results(self) -> tuple[DealResult, ...]:
        """Paohuzi: the score sheet: a `DealResult` for each whole deal in `events`."""

    def to_dict(self) -> ViewDict:
        """The view in plain JSON types, with cards and moves as text.

        >>> view = zipai.Game("zhen-pai").start(seed=1).view()
        >>> view.to_dict()["phase"]
        'take'
        >>> zipai.View.from_dict(view.to_dict()) == view
        True
        """

    @classmethod
    def from_dict(cls, data: Mapping[str, object]) -> View:
        """Reads what `to_dict()` returned. Missing keys have the defaults of `game.view()`."""

    @classmethod
    def _from_json(cls, text: str | bytes) -> View:
        """Reads the JSON of what `to_dict()` returned, which must be an object."""

    def sample(self, seed: int | None = None) -> State:
        """A playable state that looks like the real one to this seat, which must be to move.

        The hidden cards and the later decks are drawn at random, from the view and seed alone.

            >>> view = zipai.Game("zhen-pai").start(seed=1).view()
            >>> view.sample(seed=2).view().hand == view.hand
            True
        """

    def tensor(self) -> NDArray[np.float32]:
        """The view as a new array of numbers, relative to the seat. Each game has one layout."""

    def _layout(self) -> list[tuple[str, int]]: ...
    def _outs(self, after: Action | None) -> tuple[Out, ...] | None: ...
    def _check_to_move(self) -> None: ...
    def _check(self, answer: object) -> Action: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def games() -> tuple[str, ...]:
    """The names of the games.

    >>> "paohuzi" in zipai.games()
    True
    """

# The rest is for the package's own use.

VERSION: Final[str]
MAX_BOTS: Final[int]
MAX_ITERATIONS: Final[int]
MAX_ROWS: Final[int]
WIN_UNIT: Final[int]
SCORE_UNIT: Final[int]
PAYOFF_UNIT: Final[int]
TENSOR_MAX: Final[float]

_Sums: TypeAlias = tuple[int, int, int]
_Entry: TypeAlias = str | Sequence[object]

class _OptionSpec(TypedDict):
    name: str
    meaning: str
    type: Literal["flag", "number", "choice", "text"]
    range: tuple[int, int] | None
    choices: list[bool | int | str] | None
    default: bool | int | str
    follows: str | None
    later: bool

class _About(TypedDict):
    title: str
    players: tuple[int, int]
    summary: str
    rules_page: str
    chinese: tuple[str, str, str]

_Played: TypeAlias = tuple[int, bytes, bytes | None]

@final
class Boards:
    def __new__(
        cls,
        game: Game,
        bots: int,
        seed: int,
        fresh_deals: bool = False,
        free_forfeits: bool = False,
        against: bool = False,
    ) -> Self: ...
    @property
    def game(self) -> Game: ...
    @property
    def games_per_board(self) -> int: ...
    def seating(self, number: int) -> tuple[int, ...]: ...
    def locate(self, number: int) -> tuple[int, int]: ...
    def play_native(
        self, bots: Sequence[str], boards: tuple[int, int], keep_moves: bool
    ) -> _Played: ...
    def stop(self) -> None: ...
    def play_hosted(
        self,
        bots: Sequence[_Entry],
        games: tuple[int, int],
        keep_moves: bool,
        seconds: float,
        watch: object,
    ) -> tuple[_Played, BaseException | None]: ...
    def block_end(self, board: int) -> int: ...
    def play_block(
        self, bots: Sequence[_Entry], boards: tuple[int, int], keep_moves: bool, watch: object
    ) -> tuple[_Played, BaseException | None]: ...
    def check(self, boards: int, outcomes: bytes) -> None: ...
    def extent(self, outcomes: bytes, moves: bytes | None, games: int) -> tuple[int, int]: ...
    def state(self, number: int, moves: Sequence[int]) -> State: ...

@final
class CallMarker:
    def __new__(cls, path: str | None, game: Game, timed: bool) -> Self: ...
    @property
    def serial(self) -> int: ...
    def call(self) -> tuple[int, int] | None: ...
    def moves(self) -> list[int]: ...
    def stop(self) -> None: ...
    def is_stopped(self) -> bool: ...
    def restart_clock(self) -> None: ...
    def take_totals(self, guest: int) -> tuple[int, int, int, int | None]: ...

@final
class Journal:
    def __new__(cls, path: str, game: Game) -> Self: ...
    def clear(self) -> None: ...
    def read(self) -> tuple[int, bytes, bytes]: ...

@final
class Updates:
    def __new__(cls) -> Self: ...
    def since(self, state: State, seat: int | None, since: int) -> list[View]: ...

@final
class ViewWriter:
    def __new__(cls) -> Self: ...
    def write(self, head: bytes, view: View) -> bytes: ...

@final
class ViewReader:
    def __new__(cls, game: Game) -> Self: ...
    def read(self, data: bytes) -> View: ...

@final
class ProgramLines:
    def __new__(cls) -> Self: ...
    def restart(self) -> None: ...
    def view(self, view: View) -> bytes | None: ...
    def finish(self, view: View) -> bytes: ...

@final
class ShardReader:
    def __new__(cls, boards: Boards, first: int, outcomes: bytes, moves: bytes | None) -> Self: ...
    def state(self, number: int) -> State: ...
    def ending(self, number: int) -> tuple[tuple[int, ...], tuple[float, ...]]: ...
    def states(self, end: int) -> Iterator[State]: ...

@final
class Luck:
    def __new__(cls, boards: Boards) -> Self: ...
    def adjust(self, boards: tuple[int, int], outcomes: bytes, moves: bytes) -> bytes: ...
    def stop(self) -> None: ...

@final
class Tally:
    def __new__(cls, boards: Boards) -> Self: ...
    def add(self, boards: int, outcomes: bytes, adjusted: bytes | None = None) -> None: ...
    @property
    def fineness(self) -> int: ...
    @property
    def boards(self) -> int: ...
    @property
    def games_per_board(self) -> int: ...
    @property
    def games_per_bot(self) -> int: ...
    @property
    def seats_per_board(self) -> int: ...
    @property
    def moves(self) -> int: ...
    @property
    def payoff_unit(self) -> int: ...
    @property
    def score_range(self) -> tuple[int, int]: ...
    @property
    def draws(self) -> int: ...
    @property
    def seat_payoffs(self) -> list[_Sums]: ...
    @property
    def faults(self) -> list[int]: ...
    def meetings(self, bot: int, other: int, adjusted: bool = False) -> tuple[_Sums, _Sums]: ...
    def strengths(self) -> tuple[list[float], list[list[float]]]: ...

@final
class SequentialTest:
    def __new__(cls, boards: Boards, by_score: bool, margin: float, alpha: float) -> Self: ...
    def add(self, boards: int, outcomes: bytes, adjusted: bytes | None = None) -> None: ...
    @property
    def boards(self) -> int: ...
    @property
    def draws(self) -> int: ...
    @property
    def verdict(self) -> Verdict | None: ...
    @property
    def difference(self) -> float: ...
    @property
    def interval(self) -> tuple[float, float]: ...

@final
class Analysis:
    def __new__(cls, boards: Boards, by_score: bool) -> Self: ...
    def add(self, boards: int, outcomes: bytes) -> None: ...
    @property
    def leads(self) -> list[list[_Sums]]: ...
    @property
    def history(self) -> list[tuple[int, list[_Sums]]]: ...
    @property
    def scores(self) -> list[list[tuple[int, int]]]: ...
    @property
    def widest_game(self) -> int: ...

_Source: TypeAlias = tuple[int, bytes, bytes | None, tuple[int, int, int]]
_SavedRow: TypeAlias = tuple[int, int, list[int]]

@final
class GameReader:
    def __new__(cls, boards: Boards, source: _Source) -> Self: ...
    def fill(self, faults: dict[tuple[int, int], int], rows: NDArray[np.int64]) -> int: ...
    def json_lines(self, names: Sequence[str], faults: dict[int, str]) -> bytes: ...

@final
class MoveReader:
    def __new__(cls, boards: Boards, source: _Source) -> Self: ...
    def fill(self, rows: NDArray[np.int64]) -> int: ...
    def fill_decisions(self, arrays: tuple[NDArray[Any], ...]) -> int: ...

@final
class Vector:
    def __new__(
        cls, game: Game, rows: int, seed: int, opponents: Sequence[str], threads: int
    ) -> Self: ...
    @property
    def ready(self) -> bool: ...
    def reset(self, seed: int | None) -> tuple[NDArray[Any], ...]: ...
    def step(self, ids: NDArray[np.int64]) -> tuple[NDArray[Any], ...]: ...
    def save(self, row: int) -> _SavedRow: ...
    def restore(self, rows: Sequence[_SavedRow]) -> None: ...

def about(game: Game) -> _About: ...
def builtin_bots() -> list[tuple[str, str]]: ...
def builtin_choice(spec: str, view: View, seed: int) -> Action: ...
def builtin_spec(spec: str) -> str: ...
def builtin_values(spec: str, view: View) -> list[tuple[Action, float]] | None: ...
def csv_lines(rows: NDArray[np.int64], labels: Sequence[Sequence[str] | None]) -> bytes: ...
def forfeit_score(state: State, seat: int) -> int: ...
def builtin_version(spec: str, game_name: str) -> int: ...
def playout_cost(game: Game, needs_scores: bool) -> int: ...
def rate_moves(
    view: View,
    iterations: int,
    seed: int,
    *,
    among_experts: bool = False,
    needs_scores: bool = False,
) -> list[tuple[Action, tuple[int, int, int], tuple[int, int, int]]]: ...
def second_opinion(
    view: View, played: Action, iterations: int, seed: int, number: int, by_score: bool
) -> tuple[Action, float, float]: ...
def changed_rules(game: Game) -> dict[str, object]: ...
def describe_options(game: Game) -> list[_OptionSpec]: ...
def check_number(name: str, value: object, low: int, high: int) -> int: ...
def answer_ids(game: Game, answers: object, views: int) -> list[int]: ...
def only_answer(view: View, answers: object) -> Action: ...
def usual_answer(view: View, line: bytes) -> Action | None: ...
def short_repr(value: object) -> str: ...
def json_members(text: str | bytes, names: Sequence[str]) -> dict[str, bytes] | None: ...
def count_json_values(text: str | bytes) -> int: ...
def cpu_limit() -> int: ...
def pick_seed(seed: int | None) -> int: ...
def suggest(typed: str, names: Sequence[str]) -> str: ...
def play_game(game: Game, bots: Sequence[_Entry], seed: int, seating: int) -> State: ...
