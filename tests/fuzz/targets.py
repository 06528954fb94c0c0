"""Each target tries one input, made from `rng`, in a working directory of its own.

Input may be refused with one of our errors. Any other exception is a find, and so is any
exception at all from what was accepted.
"""

import io
import json
import pickle
import random
import shutil
import sqlite3
import zlib
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import zipai
from support import DATA, whole_deck
from zipai import Card, Game, Room, State, View, ZipaiError
from zipai.arena.runs.export import prepare_export
from zipai.arena.runs.selection import Selection
from zipai.cli.options import read_game
from zipai.report import write_report

from fuzz import mutate
from fuzz.cases import GAMES, accepted, changed, damage, midgame, storable
from fuzz.channel import bot_answers, bot_requests, crash_dumps
from fuzz.stores import league_files, server_stores
from fuzz.submissions import bot_tomls, zips

# These follow from the rest of a view, so with them in it nearly every change is refused.
DERIVED = ["unseen", "legal", "payoffs", "events"]
BUILTINS = ["random", "greedy", "expert", "master", "ismcts:iterations=3"]
SPECS = [
    "random",
    "v2 = greedy",
    "ismcts:iterations=5",
    "mine.py",
    'new=./mine.py:Mine,nerve=0.9,words=["a,b=c", {"d": null}]',
    "mine.py:Mine, nerve = True, words=plain text",
    "zipai:Bot",
    "exec:./mine.py 'two words' \\\"",
]
BOT = """
import zipai
class Mine(zipai.Bot):
    def __init__(self, nerve=0, words=()): pass
    def choose(self, view): return view.legal[0]
"""


def changed_table(rng, table):
    for _ in mutate.times(rng):
        can_move = isinstance(table, dict) and rng.random() < 0.4
        table = (mutate.move_card if can_move else mutate.value)(rng, table)
    return table


def use_view(rng, view):
    assert View.from_dict(json.loads(json.dumps(view.to_dict()))) == view
    assert pickle.loads(pickle.dumps(view)) == view
    assert str(view)
    if view.game.name == "paohuzi":
        assert repr((view.hand_groups, view.results, view.waits))
    if view.seat is not None:
        assert 0 <= view.tensor().min() <= view.tensor().max() <= 4
    if not view.legal:
        with suppress(zipai.RulesError):
            zipai.hint(view, iterations=1)
        return
    hint = zipai.hint(view, iterations=4, seed=rng.getrandbits(64))
    assert sorted(move.action for move in hint.moves) == sorted(view.legal)
    bot = zipai.load_bot(rng.choice(BUILTINS), seed=0)
    assert bot.choose(view) in view.legal
    state = view.sample(rng.getrandbits(64))
    assert {**state.view().to_dict(), "events": []} == {**view.to_dict(), "events": []}
    use_state(rng, state)


def use_state(rng, state):
    """Plays on for some deals: the rules allow a thousand."""
    for _ in range(400):
        if state.over:
            break
        if rng.random() < 0.02:
            view = state.view(rng.randrange(state.game.players))
            assert str(view)
            assert view.tensor().size
        state.apply(rng.choice(state.legal))
    assert str(state)
    assert State.from_json(state.to_json()) == state


def cards_and_moves(rng):
    state = midgame(rng)
    game, hand = state.game, " ".join(map(str, rng.choice(state.hands)))
    match rng.randrange(5):
        case 0:
            card = Card(changed(rng, rng.choice(whole_deck(game)), mutate.text))
            assert Card(str(card)) is card
        case 1:
            action = game.action(changed(rng, str(rng.choice(game.actions)), mutate.text))
            assert game.action(str(action)) is action
        case 2:
            state.apply(changed(rng, str(rng.choice(state.legal or game.actions)), mutate.text))
        case 3:
            assert all(map(str, game.sets(changed(rng, hand, mutate.text))))
        case 4:
            free, groups = "s1 s2 s3 s2 s7 s10 b5 b5 b5 b9 b9", "kan s4; pao b1; chi s6 s6 b6"
            free, _, groups = changed(rng, f"{free}|{groups}", mutate.text).partition("|")
            assert str(Game("paohuzi").best_hand(free, groups))


def rule_values(rng):
    game = rng.choice(GAMES)
    if rng.random() < 0.5:
        texts = [f"{name}={value}" for name, value in game.rules.items()]
        texts[at] = changed(rng, texts[at := rng.randrange(len(texts))], mutate.text)
        game = read_game(game.name, texts)
    else:
        name = mutate.text(rng, game.name) if rng.random() < 0.1 else game.name
        rules = changed(rng, dict(game.rules))
        game = Game(name, **rules) if isinstance(rules, dict) else Game(rules)
    with accepted():
        assert Game(game.name, **game.rules) == game
        state = game.start(rng.getrandbits(64))
        use_view(rng, state.view(state.player or 0))


def records(rng):
    state = midgame(rng)
    if state.over or rng.random() < 0.25:
        deck = whole_deck(state.game)
        rng.shuffle(deck)
        record = json.loads(state.to_json()) | {"decks": [" ".join(deck)] * rng.choice([0, 0, 1])}
        text = json.dumps(changed(rng, record))
    else:
        record = json.loads(state.view().sample(0).to_json())
        record["position"] = changed_table(rng, record["position"])
        if rng.random() < 0.2:
            record["rules"] = mutate.value(rng, record["rules"])
        text = json.dumps(record)
    if rng.random() < 0.1:
        text = rng.choice([mutate.text(rng, text), mutate.blob(rng, text.encode("utf-16"))])
    state = State.from_json(text)
    with accepted():
        use_view(rng, state.view(state.player or 0))
        use_state(rng, state)


def positions(rng):
    state = midgame(rng)
    is_anyones = state.over or rng.random() < 0.2
    view = state.view(rng.randrange(state.game.players) if is_anyones else state.player)
    seen, kept = view.to_dict(), rng.choice([1, 1, 0.8, 0.4])
    seen["events"] = seen["events"][-3:]
    if rng.random() < 0.5:
        seen |= _as_typed(view)
    head = {name: seen.pop(name) for name in ("game", "rules")}
    seen = {
        name: value
        for name, value in seen.items()
        if name == "hand" or rng.random() < (0.1 if name in DERIVED else kept)
    }
    seen = changed_table(rng, seen)
    if not isinstance(seen, dict):
        view = View.from_dict(seen)
    elif rng.random() < 0.5:
        view = state.game.view(**seen)
    else:
        head = mutate.value(rng, head) if rng.random() < 0.3 else head
        view = View.from_dict(seen | head if isinstance(head, dict) else head)
    with accepted():
        use_view(rng, view)


def updates(rng):
    """A spectator's views and those between moves, which have rules of their own."""
    state = midgame(rng)
    viewer = rng.choice([None, rng.randrange(state.game.players)])
    sent = Room(state, [None] * state.game.players).updates(viewer)
    paused = [view for view in sent if view.player is None]
    seen = rng.choice(rng.choice([sent, paused or sent])).to_dict()
    seen["events"] = seen["events"][-rng.choice([1, 40]) :]
    kept = rng.choice([1, 1, 0.9])
    seen = changed_table(rng, {name: seen[name] for name in seen if rng.random() < kept})
    view = View.from_dict(seen)
    with accepted():
        use_view(rng, view)


def rooms(rng):
    state = midgame(rng)
    seats = [rng.choice([None, None, *BUILTINS[:3]]) for _ in range(state.game.players)]
    stored = json.loads(Room(state, seats).to_json())
    if rng.random() < 0.7:
        stored["seats"] = changed(rng, stored["seats"])
    else:
        stored = changed(rng, stored)
    text = json.dumps(stored)
    if rng.random() < 0.1:
        text = rng.choice([mutate.text(rng, text), mutate.blob(rng, text.encode("utf-16"))])
    room = Room.from_json(text)
    with accepted():
        for _ in range(20):
            for seat in room.waiting:
                if rng.random() < 0.1:
                    room.undo(seat)
                room.act(seat, rng.choice(room.view(seat).legal), turn=room.turn(seat))
        for viewer in (None, *range(room.game.players)):
            assert room.updates(viewer)[-1] == room.view(viewer)
        assert Room.from_json(room.to_json()).updates() == room.updates()


def room_calls(rng):
    """What an app passes on from its users. A refused call must change nothing."""
    state = midgame(rng)
    room = Room(state, [None, *rng.choices([None, "random"], k=state.game.players - 1)])
    seat = room.waiting[0] if room.waiting and rng.random() < 0.9 else 0
    move = rng.choice(room.view(seat).legal or room.game.actions)
    turn = {"seat": seat, "turn": room.turn(seat)}
    name, arguments = rng.choice(
        [
            *[("act", turn | {"move": rng.choice([str(move), str(move), move.id])})] * 5,
            *(("time_out", turn), ("updates", {"seat": seat, "since": 3})),
            *((name, {"seat": seat}) for name in ("undo", "view", "turn")),
        ]
    )
    key, before = rng.choice(list(arguments)), (room.to_json(), room.updates(0))
    try:
        getattr(room, name)(**arguments | {key: changed(rng, arguments[key])})
    except ZipaiError as error:
        assert (room.to_json(), room.updates(0)) == before
        if isinstance(error, zipai.IllegalMove):
            with accepted():
                zipai.describe(error, lang="zh")
        raise
    with accepted():
        assert Room.from_json(room.to_json()).updates(0) == room.updates(0)


def _as_typed(view):
    """Attributes in the form that `zipai hint` takes."""

    def cards(pile):
        return " ".join(map(str, pile))

    def meld(meld):
        if meld.cards is None:
            return "?" * meld.size
        return f"{meld.kind} ({meld})" if meld.face_down else f"{meld.kind} {meld}"

    typed = {"hand": cards(view.hand), "scores": ",".join(map(str, view.scores))}
    if hasattr(view, "captured"):
        return typed | {"captured": "/".join(map(cards, view.captured))}
    melds = "/".join(", ".join(map(meld, own)) for own in view.melds)
    return typed | {"discards": "/".join(map(cards, view.discards)), "melds": melds}


def pickles(rng):
    """Changes what a pickle hands to us, and not its opcodes, which can run anything."""
    state = midgame(rng)
    view = state.view(state.player or 0)
    melds = [meld for own in getattr(view, "melds", ()) for meld in own]
    others = [state.game, *view.legal[:1], *view.events[-1:], *melds[:1]]
    original = view if rng.random() < 0.6 else rng.choice(others)
    restore, arguments = original.__reduce__()
    arguments, at = list(arguments), rng.randrange(len(arguments))
    old = arguments[at]
    new = rng.choice(GAMES) if isinstance(old, Game) else changed(rng, old)
    if type(new) is type(old):
        arguments[at] = new
    # Python itself refuses a number or a text that the argument's type cannot hold.
    with suppress(OverflowError, UnicodeEncodeError):
        restored = restore(*arguments)
        with accepted():
            assert repr(restored)
            if isinstance(restored, View):
                use_view(rng, restored)


def bot_specs(rng):
    """A program is looked for, and never started."""
    if not Path("mine.py").exists():
        Path("mine.py").write_text(BOT)
        Path("mine.py").chmod(0o755)
    spec = changed(rng, rng.choice(SPECS), mutate.text)
    bot = zipai.load_bot(spec, seed=0)
    if "exec" not in spec.lower() and "ismcts" not in spec.lower():
        view = GAMES[0].start(0).view()
        with accepted():
            assert bot.choose(view) in view.legal


def stored_shards(rng):
    """The checksums are put right, so that the change reaches the reader."""
    with _stored_run(rng) as database:
        columns = ["first", "boards", "outcomes", "moves"]
        rows = database.execute(f"SELECT {', '.join(columns)} FROM shards").fetchall()
        shard = dict(zip(columns, rng.choice(rows), strict=True))
        database.execute("DELETE FROM shards WHERE first = ?", [shard["first"]])
        for _ in mutate.times(rng):
            column = rng.choice([*columns, "outcomes", "outcomes", "outcomes"])
            shard[column] = storable(mutate.value(rng, shard[column]))
        start = zlib.crc32(f"{shard['first']} {shard['boards']}".encode())
        for column in ("outcomes", "moves"):
            is_blob = isinstance(shard[column], bytes)
            shard[f"{column}_crc"] = zlib.crc32(shard[column], start) if is_blob else 0
        with suppress(sqlite3.IntegrityError):
            insert = f"REPLACE INTO shards ({', '.join(shard)}) VALUES (?, ?, ?, ?, ?, ?)"
            database.execute(insert, list(shard.values()))
    _use_run(rng)


def run_settings(rng):
    """And the rest of the file that no checksum covers."""
    with _stored_run(rng) as database:
        table, column = rng.choice(
            [
                *[("run", "settings")] * 8,
                *(("run", column) for column in ("boards", "seconds")),
                *(("faults", column) for column in ("game", "seat", "kind", "message", "details")),
            ]
        )
        for row, old in database.execute(f"SELECT rowid, {column} FROM {table} LIMIT 1").fetchall():
            is_json = column == "settings" and rng.random() < 0.9
            new = json.dumps(changed(rng, json.loads(old))) if is_json else changed(rng, old)
            with suppress(sqlite3.IntegrityError):
                update = f"UPDATE {table} SET {column} = ? WHERE rowid = ?"
                database.execute(update, [storable(new), row])
    if rng.random() < 0.2:
        damage(rng, "run.db")
    _use_run(rng)


@contextmanager
def _stored_run(rng):
    number = rng.randrange(len(GAMES) + 3)
    source = DATA / "runs" / "format-1.db"
    if number < len(GAMES) and not (source := Path(f"{number}.db")).exists():
        for games in (1, 30):
            zipai.tournament(GAMES[number], ["greedy", "random"], games=games, seed=1, out=source)
    shutil.copyfile(source, "run.db")
    with closing(sqlite3.connect("run.db", isolation_level=None)) as database:
        database.execute("PRAGMA synchronous = OFF")
        yield database


def _use_run(rng):
    with zipai.open_run("run.db") as run:
        number, games = rng.randrange(max(1, min(len(run), 40))), Selection(run, range(len(run)))
        uses = [
            lambda: json.dumps(run.result().to_dict(), allow_nan=False),
            lambda: (str(run.info(number)), run.info(-1)),
            lambda: str(run[number]),
            lambda: rng.random() < 0.1 and write_report("run.db", None),
            lambda: prepare_export(games, "csv", rng.choice(["games", "moves"]))(io.BytesIO()),
            lambda: prepare_export(games, "jsonl")(io.BytesIO()),
            lambda: list(run.decisions(1000)),
        ]
        rng.shuffle(uses)
        for use in uses:
            with suppress(zipai.RecordError):
                use()
        result = run.result()
    if rng.random() < 0.1:
        game, games = Game(result.game, **result.rules), result.games + 1
        if rng.random() < 0.5:
            zipai.tournament(game, ["greedy", "random"], games=games, workers=1, out="run.db")
        else:
            zipai.compare(game, "greedy", "random", max_games=games, workers=1, out="run.db")


TARGETS = {
    target.__name__: target
    for target in (
        *(cards_and_moves, rule_values, records, positions, updates, rooms, room_calls, pickles),
        *(bot_specs, bot_tomls, zips, bot_requests, bot_answers, crash_dumps),
        *(stored_shards, run_settings, league_files, server_stores),
    )
}


def attempt(name, case):
    """Whether the target's input of this number was accepted."""
    try:
        TARGETS[name](random.Random(case))
    except ZipaiError:
        return False
    return True
