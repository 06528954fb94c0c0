from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Final, Literal, SupportsIndex, TypeAlias, TypedDict, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

__all__ = [
    "MAX_BOTS",
    "MAX_ITERATIONS",
    "MAX_ROWS",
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
    "Meld",
    "SequentialTest",
    "Split",
    "State",
    "Tally",
    "Vector",
    "View",
    "about",
    "builtin_bots",
    "builtin_choice",
    "builtin_spec",
    "builtin_version",
    "changed_rules",
    "check_number",
    "describe",
    "games",
    "only_answer",
    "outs",
    "pick_seed",
    "play_game",
    "playout_cost",
    "rate_moves",
    "second_opinion",
    "suggest",
]

_Cards: TypeAlias = str | Iterable[Card | str]
_Move: TypeAlias = Action | SupportsIndex | str

@final
class Card:
    """A card of either deck. It equals its canonical text, and hashes like it.

    Cards sort by rank and then `C D H S`, or `s1 … b10 w`.
    """

    def __new__(cls, text: Card | str) -> Self:
        """Reads a card as people type it: `"10H"`, `"th"`, `"10♥"`, `"s7"`, `"七"`."""

    @property
    def rank(self) -> int:
        """1 to 13, or 0 for the wild."""

    @property
    def suit(self) -> Literal["C", "D", "H", "S", "s", "b", "w"]:
        """A French suit, or `s` (small), `b` (big) or `w` (wild)."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __lt__(self, other: Card, /) -> bool: ...
    def __le__(self, other: Card, /) -> bool: ...
    def __gt__(self, other: Card, /) -> bool: ...
    def __ge__(self, other: Card, /) -> bool: ...

@final
class Action:
    """A move. It equals its canonical text, and hashes and sorts like it."""

    @property
    def id(self) -> int:
        """Its index in `game.actions`: the same under all options and in every release."""

    @property
    def verb(self) -> str:
        """`play`, `take`, `draw`, `claim`, `lay` or `discard`."""

    @property
    def cards(self) -> tuple[Card, ...]:
        """The physical cards, so `w` for a starred one."""

    @property
    def faces(self) -> tuple[Card, ...]:
        """What each of `cards` stands for."""

    @property
    def points(self) -> int:
        """In 2-7-10 the set's value, and otherwise 0.

        It is face down for `lay`, face up for `claim`, and the face-up kai for one card.
        """

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __lt__(self, other: Action, /) -> bool: ...
    def __le__(self, other: Action, /) -> bool: ...
    def __gt__(self, other: Action, /) -> bool: ...
    def __ge__(self, other: Action, /) -> bool: ...

@final
class Meld:
    """A capture, set or pair. Hidden from the viewer, it has only `size` and `face_down`."""

    @property
    def kind(self) -> str | None:
        """`capture`; `dui kai 2-7-10 chi`; `pure mixed`; `peng kan wei pao ti chi pair`."""

    @property
    def cards(self) -> tuple[Card, ...] | None:
        """The physical cards."""

    @property
    def faces(self) -> tuple[Card, ...] | None:
        """What each of `cards` stands for."""

    @property
    def size(self) -> int:
        """How many cards it holds."""

    @property
    def face_down(self) -> bool:
        """Whether it was laid face down. It stays so when it is shown at the end."""

    @property
    def points(self) -> int | None:
        """What it adds to its owner's score; in Paohuzi, to the points of the hand."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Split:
    """A complete Paohuzi hand, divided into its groups."""

    @property
    def melds(self) -> tuple[Meld, ...]:
        """All seven: those already made, then those of the free cards, with any pair last."""

    @property
    def points(self) -> int:
        """The sum of their points."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Event:
    """Something that happened, as one seat saw it."""

    @property
    def kind(self) -> str:
        """A move's verb, `wei pao ti`, or `deal turn capture pair show deal_end`."""

    @property
    def deal(self) -> int:
        """The deal that it belongs to, from 0."""

    @property
    def seat(self) -> int | None:
        """Whose it is; `None` for the opening table and `deal_end`."""

    @property
    def cards(self) -> tuple[Card, ...] | None:
        """The physical cards, or `None` if they are hidden."""

    @property
    def points(self) -> int | None:
        """The points gained (for `show`, the set's value), or `None` if they are hidden."""

    @property
    def meld(self) -> int | None:
        """The index in `view.melds[seat]` of the set concerned."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Game:
    """A game with its options. Games with the same name and options are equal."""

    def __new__(cls, name: str, **rules: bool | int | str) -> Self:
        """`Game("2-7-10", target=21)`. Raises `RulesError` for a bad name or option."""

    @property
    def name(self) -> str:
        """The name as `zipai.games()` lists it."""

    @property
    def players(self) -> int:
        """The number of seats."""

    @property
    def rules(self) -> Mapping[str, Any]:
        """Every option, with defaults filled in."""

    @property
    def actions(self) -> tuple[Action, ...]:
        """Every move of the game, by id."""

    def action(self, text: _Move) -> Action:
        """The move with this text, read as people type it, or with this id."""

    def start(self, seed: int | None = None, *, decks: Iterable[_Cards] = ()) -> State:
        """Deals a new game from a seed of 0 to 2**64 - 1; `None` picks one below 2**53.

        `decks` stacks the first deals, each a whole deck, top card first. Later deals, and the
        jack that picks the dealer, come from the seed.
        """

    def view(self, **what_i_see: object) -> View:
        """A view of a real table, from what you see there, by the names of a view's attributes.

        Raises `RulesError`, with the reason, if the position is impossible.
        """

    def sets(self, cards: _Cards) -> tuple[Meld, ...]:
        """Every capture, set or pair to be found among the cards, valued face up."""

    def best_hand(self, free: _Cards, groups: Iterable[str | Meld] | str = ()) -> Split | None:
        """Paohuzi: the complete split that scores most, or `None`, whatever `min_points` is.

        `free` includes the winning card. `groups` are those already made, like `"kan s4"` and
        `"chi s1 s2 s3"`.
        """

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class State:
    """A game in progress, as the referee knows it. Give players a `view`, never this."""

    @property
    def game(self) -> Game:
        """The game being played."""

    @property
    def seed(self) -> int:
        """The seed of every shuffle."""

    @property
    def player(self) -> int | None:
        """The seat to move, or `None` once over."""

    @property
    def over(self) -> bool:
        """Whether the game has ended."""

    @property
    def deal(self) -> int:
        """The current deal, from 0; once over, the last."""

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
        """The seats that won: none until over, nor if nobody did."""

    @property
    def payoffs(self) -> tuple[float, ...]:
        """Each seat's share of the win. Zeros until over; then they sum to 1."""

    @property
    def history(self) -> tuple[Action, ...]:
        """The moves so far."""

    @property
    def winning_hand(self) -> Split | None:
        """Paohuzi, once it is won: the winner's groups. No view shows them."""

    @property
    def reckoning(self) -> str | None:
        """Paohuzi, once it is won: how the payment came about, in words."""

    def _events(self) -> list[Event]: ...
    def apply(self, action: _Move) -> None:
        """Makes a move, given as an `Action`, its id or its text.

        Raises `IllegalMove` with the reason, or `CardError`; a refused move changes nothing.
        """

    def view(self, seat: int | None = None) -> View:
        """What one seat may know; by default the player to move."""

    def copy(self) -> State:
        """An independent copy."""

    def at(self, n: int) -> State:
        """A new state: this game after its first `n` moves. Use it to undo."""

    def to_json(self) -> str:
        """The game's record. It holds the seed, so keep it from the players until the end."""

    @classmethod
    def from_json(cls, text: str | bytes) -> State:
        """Loads a record, checking every move. Raises `RecordError`."""

    def __copy__(self) -> State: ...
    def __deepcopy__(self, memo: object) -> State: ...
    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]

@final
class View:
    """All that one seat may know, as a snapshot that later moves do not alter.

    An attribute of another game raises `AttributeError`.
    """

    @property
    def game(self) -> Game:
        """The game being played."""

    @property
    def seat(self) -> int:
        """Whose view this is."""

    @property
    def player(self) -> int | None:
        """The seat to move; `None` once over, and while another seat has `pass` among its moves."""

    @property
    def over(self) -> bool:
        """Whether the game has ended."""

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won: none until over, nor if nobody did."""

    @property
    def payoffs(self) -> tuple[float, ...]:
        """Each seat's share of the win. Zeros until over; then they sum to 1."""

    @property
    def deal(self) -> int:
        """The current deal, from 0; once over, the last."""

    @property
    def legal(self) -> tuple[Action, ...]:
        """This seat's moves in id order; empty unless it is to move."""

    @property
    def hand(self) -> tuple[Card, ...]:
        """This seat's cards, sorted, with the card just drawn."""

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""

    @property
    def stock_size(self) -> int:
        """How many cards are left in the stock."""

    @property
    def scores(self) -> tuple[int, ...]:
        """The scores, without others' face-down points until the deal ends."""

    @property
    def unseen(self) -> tuple[Card, ...]:
        """This deal's cards that the seat has not seen, sorted, one entry per copy."""

    @property
    def events(self) -> tuple[Event, ...]:
        """The whole game's events, as the seat saw them."""

    @property
    def dealer(self) -> int:
        """Chinese Ten: this deal's dealer."""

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
    def phase(self) -> str | None:
        """Zi Pai games: `take`, `lay` (2-7-10, after a draw) or `discard`.

        In Paohuzi `win`, `peng`, `chi`, `bi` or `discard`, and `None` whenever `player` is.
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

        A card of which it holds a free pair is there once for its peng, and again for its chi.
        """

    def to_dict(self) -> dict[str, Any]:
        """The view in plain JSON types, with cards and moves as text."""

    @classmethod
    def from_dict(cls, data: Mapping[str, object]) -> View:
        """The view that `to_dict()` gave. What is left out has the defaults of `game.view()`."""

    def sample(self, seed: int | None = None) -> State:
        """A playable state that this seat, which is to move, cannot tell from the real one.

        The hidden cards and the later decks are drawn at random, from the view and seed alone.
        """

    def tensor(self) -> NDArray[np.float32]:
        """The view as a new array of numbers, relative to the seat. Each game has one layout."""

    def _layout(self) -> list[tuple[str, int]]: ...
    def _to_dict(self, known: int) -> dict[str, Any]: ...
    def _not_to_move(self) -> str | None: ...
    def _check(self, answer: object) -> Action: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def games() -> tuple[str, ...]:
    """The names of the games."""

# The rest is for the package's own use.

VERSION: Final[str]
MAX_BOTS: Final[int]
MAX_ITERATIONS: Final[int]
MAX_ROWS: Final[int]
WIN_UNIT: Final[int]
TENSOR_MAX: Final[float]

_Sums: TypeAlias = tuple[int, int, int]
_Entry: TypeAlias = str | Sequence[object]

class _About(TypedDict):
    title: str
    players: tuple[int, int]
    summary: str
    rules_page: str

_Played: TypeAlias = tuple[int, bytes, bytes | None]

@final
class Boards:
    def __new__(cls, game: Game, bots: int, seed: int) -> Self: ...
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
        boards: tuple[int, int],
        keep_moves: bool,
        seconds: float,
        watch: object,
    ) -> _Played: ...
    def block_end(self, board: int) -> int: ...
    def play_block(
        self, bots: Sequence[_Entry], boards: tuple[int, int], keep_moves: bool, watch: object
    ) -> _Played: ...
    def check(self, boards: int, outcomes: bytes) -> None: ...
    def rows(
        self, outcomes: bytes, skip: int, count: int
    ) -> list[tuple[tuple[int, ...], tuple[float, ...]]]: ...
    def moves(self, outcomes: bytes, moves: bytes, index: int) -> list[int]: ...
    def extent(self, outcomes: bytes, moves: bytes | None, games: int) -> tuple[int, int]: ...
    def write_records(
        self, first: int, outcomes: bytes, moves: bytes, write: Callable[[str], object]
    ) -> None: ...
    def state(self, number: int, moves: Sequence[int]) -> State: ...

@final
class CallMarker:
    def __new__(cls, path: str, game: Game) -> Self: ...
    def call(self) -> tuple[int, int, int] | None: ...
    def moves(self) -> list[int]: ...

@final
class Tally:
    def __new__(cls, boards: Boards) -> Self: ...
    def add(self, boards: int, outcomes: bytes) -> None: ...
    @property
    def boards(self) -> int: ...
    @property
    def games_per_board(self) -> int: ...
    @property
    def seats_per_board(self) -> int: ...
    @property
    def moves(self) -> int: ...
    @property
    def payoff_unit(self) -> int: ...
    @property
    def score_range(self) -> tuple[int, int]: ...
    @property
    def seat_payoffs(self) -> list[int]: ...
    @property
    def faults(self) -> list[int]: ...
    def meetings(self, bot: int, other: int) -> tuple[_Sums, _Sums]: ...
    def strengths(self) -> tuple[list[float], list[list[float]]]: ...

@final
class SequentialTest:
    def __new__(cls, boards: Boards, by_score: bool, margin: float, alpha: float) -> Self: ...
    def add(self, boards: int, outcomes: bytes) -> None: ...
    @property
    def boards(self) -> int: ...
    @property
    def verdict(self) -> str | None: ...
    @property
    def difference(self) -> float: ...
    @property
    def interval(self) -> tuple[float, float]: ...

@final
class Analysis:
    def __new__(cls, boards: Boards, by_score: bool) -> Self: ...
    def add(self, boards: int, outcomes: bytes) -> None: ...
    @property
    def seats(self) -> list[_Sums]: ...
    @property
    def leads(self) -> list[list[_Sums]]: ...
    @property
    def history(self) -> list[tuple[int, list[_Sums]]]: ...
    @property
    def scores(self) -> list[list[tuple[int, int]]]: ...
    @property
    def widest_game(self) -> int: ...

_SavedRow: TypeAlias = tuple[int, int, list[int]]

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
def builtin_bots() -> list[tuple[str, int, str]]: ...
def builtin_choice(spec: str, view: View, seed: int) -> Action: ...
def builtin_spec(spec: str) -> str: ...
def builtin_version(spec: str, game_name: str) -> int: ...
def outs(view: View, after: Action | None) -> list[tuple[str, int, int | None, int]] | None: ...
def playout_cost(game: Game) -> int: ...
def rate_moves(
    view: View, iterations: int, seed: int
) -> list[tuple[Action, tuple[int, int, int], tuple[int, int, int] | None]]: ...
def second_opinion(
    view: View, played: Action, iterations: int, seed: int, number: int
) -> tuple[Action, float, float]: ...
def changed_rules(game: Game) -> dict[str, object]: ...
def check_number(name: str, value: object, low: int, high: int) -> int: ...
def only_answer(view: View, answers: object) -> Action: ...
def describe(value: object) -> str: ...
def pick_seed(seed: int | None) -> int: ...
def suggest(typed: str, names: Sequence[str]) -> str: ...
def play_game(game: Game, bots: Sequence[_Entry], seed: int, seating: int) -> State: ...
