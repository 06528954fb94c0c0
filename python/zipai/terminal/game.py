"""The game in a terminal: a loop that reads a line, and runs it as a move or a command."""

import difflib
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from zipai import BotError, CardError, IllegalMove, Room, View, ZipaiError, describe
from zipai._shell import as_typed
from zipai.human import advice
from zipai.terminal.keyboard import input_lines, is_typed
from zipai.terminal.move_input import read_move
from zipai.terminal.notation import move_text, written
from zipai.terminal.saving import Saves
from zipai.terminal.screen import Screen
from zipai.terminal.wrapping import padded
from zipai.text.catalogue import LANGUAGES, catalogue
from zipai.text.guides import guide
from zipai.text.scene import ending, story
from zipai.text.words import braced

_COMMANDS = ("hint", "undo", "rules", "table", "save", "quit", "help")
_MAX_LINE = 1000


class TerminalGame:
    """The person in `seat` against the room's bots, whose `specs` a saved game needs again."""

    def __init__(
        self,
        room: Room,
        seat: int,
        specs: Sequence[str],
        saves: Saves,
        *,
        lang: str,
        only_ascii: bool,
    ) -> None:
        self._room, self._seat, self._specs, self._saves = room, seat, specs, saves
        self._say, self._guide = catalogue(lang), guide(room.game, lang)
        self._screen = Screen(self._view, room.bots, self._say, only_ascii=only_ascii)
        # A command is understood in every language.
        self._commands = {
            word: command
            for say in map(catalogue, LANGUAGES)
            for command in _COMMANDS
            for word in say(f"terminal:command.{command}").split()
        }
        #: How many of the seat's updates, and how many of its events, it has been told.
        self._updates = self._events = 0

    @property
    def _view(self) -> View:
        return self._room.view(self._seat)

    def run(self, known_events: int) -> None:
        """Tells what came after so many events, then plays until `quit` or the end."""
        self._events = known_events
        self._welcome()
        self._tell_news()
        lines = input_lines()
        # After the game, a person can still save or undo. Piped input stops without a `quit`.
        while not self._room.over or is_typed():
            try:
                if (line := next(lines, None)) is None or not self._handle(line):
                    break
            except ZipaiError as error:
                lang = self._say.lang
                why = describe(error, lang=lang) if isinstance(error, IllegalMove) else error
                self._screen.quote(self._say("terminal:sorry", why=why), "yellow")

    def _welcome(self) -> None:
        say, title = self._say, self._guide.title
        if preset := self._room.game.rules.get("preset"):
            title += say("game:remark", text=say(f"game:preset.{preset}"))
        aim, *steps = self._guide.basics()
        self._screen.tell(say("terminal:title", title=title, aim=aim), "bold")
        for step in steps:
            self._screen.tell(step, start="- ")
        self._screen.tell()
        self._screen.tell(say("terminal:welcome"))

    def _handle(self, line: str) -> bool:
        """Runs one typed line. Returns False to leave the game."""
        if len(line) > _MAX_LINE:
            raise ZipaiError(self._say("terminal:long_line", limit=_MAX_LINE))
        # This also turns the full-width digits, commas and spaces of a Chinese keyboard into ASCII.
        text = unicodedata.normalize("NFKC", line).strip().rstrip("。")
        word, *rest = text.lower().split() or [""]
        command, over = self._commands.get(word), self._room.over
        if command == "save":
            self._save("".join(line.split(maxsplit=1)[1:]).strip().strip("'\"“”‘’"))
        elif command and rest:
            raise ZipaiError(self._say("terminal:by_itself", command=word))
        elif command == "quit" or (over and not text):
            return False
        elif command == "rules":
            self._screen.page(self._guide.rules_page)
        elif command == "table":
            self._show()
        elif command == "help":
            self._help()
        elif command == "undo":
            self._undo()
        elif over:
            raise ZipaiError(self._say("terminal:no_more_moves"))
        elif command == "hint":
            self._hint()
        else:
            self._move(text)
        return True

    def _move(self, text: str) -> None:
        legal = self._view.legal
        if not text and len(legal) > 1:
            raise ZipaiError(self._say("terminal:empty_line", last=len(legal)))
        try:
            action = read_move(text or "1", self._room.state, self._say.lang)
        except CardError as error:
            raise CardError(self._unreadable(text, error)) from None
        try:
            self._room.act(self._seat, action)
        except BotError:
            self._screen.tell(self._say("terminal:bot_failed"), "yellow")
        else:
            self._tell_news()

    def _unreadable(self, text: str, error: CardError) -> str:
        say, word = self._say, text.lower().split()[0]
        known = [*map(self._name, _COMMANDS), *(action.verb for action in self._view.legal)]
        if word not in known and (near := difflib.get_close_matches(word, known, 1)):
            return say("terminal:nearest", text=text, nearest=near[0])
        return say("terminal:try_a_number", why=describe(error, lang=say.lang))

    def _name(self, command: str) -> str:
        return self._say(f"terminal:command.{command}").split()[0]

    def _tell_news(self) -> None:
        views = self._room.updates(self._seat, self._updates)
        self._updates += len(views)
        self._screen.tell()
        # A view holds only the last payment, so each deal is told from the view at its end.
        ends = [view for view, after in pairwise(views) if after.deal != view.deal]
        for view in (*ends, self._view):
            self._screen.story(story(view, self._events, self._say.lang))
            self._events = max(self._events, len(view.events))
        self._show()

    def _show(self) -> None:
        if not self._room.over:
            self._screen.table(self._view)
            return
        self._screen.ending(ending(self._room.state, self._seat, self._say.lang))
        if is_typed():
            self._screen.tell(self._say("terminal:after_the_game"))

    def _help(self) -> None:
        say = self._say
        if legal := self._view.legal:
            example = legal[-1]
            ways = {"number": len(legal), "move": move_text(say, example)}
            if example.cards:
                cards = written(say, braced(example.cards))
                self._screen.tell(say("terminal:ways_with_cards", cards=cards, **ways))
            else:
                self._screen.tell(say("terminal:ways", **ways))
        for command in _COMMANDS[:-1]:
            start = f"  {padded(self._name(command), 7)}"
            self._screen.tell(say(f"terminal:meaning.{command}"), start=start)

    def _hint(self) -> None:
        say, view = self._say, self._view
        for tip in advice.tips(view, say.lang):
            number = view.legal.index(view.game.action(tip["action"])) + 1
            move = say("game:between_clauses").join(filter(None, (tip["label"], tip["waits"])))
            line = say("terminal:tip", move=move, chance=tip["chance"])
            self._screen.tell(line, start=f"{number:>3} ")

    def _undo(self) -> None:
        if not self._room.undo(self._seat):
            raise ZipaiError(self._say("terminal:nothing_to_undo"))
        self._updates, self._events = len(self._room.updates(self._seat)), len(self._view.events)
        self._screen.tell(self._say("terminal:undone"))
        self._show()

    def _save(self, name: str) -> None:
        path = as_typed(str(self._saves.save(self._room.state, name)))
        if self._room.over:
            self._screen.quote(self._say("terminal:saved_finished", path=path))
        else:
            bots = " ".join(map(as_typed, self._specs))
            self._screen.quote(self._say("terminal:saved", path=path, bots=bots))
