"""Who sits at a table, and how it is run: all that is stored of a table except its room."""

import secrets
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from zipai.web.answers import Refusal

MAX_NAME = 20
#: The shortest and the longest, in seconds.
TIMER_RANGE, PAUSE_RANGE = (1, 3600), (0, 10)
DEFAULT_PAUSE = 3

#: A seat, or `None` for the spectators.
Viewer = int | None

# These would reorder the text that follows a name.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@dataclass
class TableInfo:
    #: By seat: a person's secret key, or `None` for a bot.
    keys: list[str | None]
    #: The spectators' key. It also identifies the table.
    spectator: str
    #: By seat: a bot's name in the catalogue, or `None` for a person.
    bots: list[str | None]
    #: By seat: the name that a person has given, if any.
    names: list[str | None]
    #: By seat: whether its link has been opened. A bot counts as having joined.
    joined: list[bool]
    timer: float | None
    pause: float
    #: Whether everybody has joined, or the table has stopped waiting for them.
    is_started: bool = False
    is_over: bool = False
    #: The seats whose bot has failed, and for which the default bot now plays.
    replaced: list[int] = field(default_factory=list)

    @classmethod
    def new(
        cls,
        bots: Sequence[str | None],
        names: Sequence[str | None] | None = None,
        timer: float | None = None,
        pause: float = 0,
    ) -> "TableInfo":
        return cls(
            keys=[_new_key() if bot is None else None for bot in bots],
            spectator=_new_key(),
            bots=list(bots),
            names=[checked_name(name or "") for name in names or [None] * len(bots)],
            joined=[bot is not None for bot in bots],
            timer=timer,
            pause=pause,
        )

    @property
    def people(self) -> list[int]:
        return [seat for seat, key in enumerate(self.keys) if key]

    @property
    def is_solo(self) -> bool:
        """Whether one person plays against bots, and nothing at the table depends on time."""
        return len(self.people) == 1 and not self.timer and not self.pause

    def fits(self, bots: Sequence[str | None]) -> bool:
        """Whether it can belong to a room with these bots, by seat."""
        if {len(self.keys), len(self.bots), len(self.names), len(self.joined)} != {len(bots)}:
            return False
        seats = zip(self.keys, self.bots, bots, strict=True)
        with_bots = {seat for seat, name in enumerate(self.bots) if name}
        are_taken = all(bool(key) != bool(name) and not (key and bot) for key, name, bot in seats)
        return are_taken and with_bots.issuperset(self.replaced)

    def viewers(self) -> Iterator[tuple[str, Viewer]]:
        """Each key, and whose view it gives."""
        yield from ((key, seat) for seat, key in enumerate(self.keys) if key)
        yield self.spectator, None


def checked_name(text: str) -> str | None:
    """A person's name without spare spaces, or `None` for an empty one."""
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(name) > MAX_NAME:
        raise Refusal(422, "server:name_too_long", limit=MAX_NAME)
    if any(map(_is_control, name)):
        raise Refusal(422, "server:name_not_text")
    return name or None


def _is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in ("Cc", "Cs")
        or unicodedata.bidirectional(character) in _DIRECTION_CONTROLS
    )


def _new_key() -> str:
    return secrets.token_urlsafe(16)
