"""Naming a bot, and loading it from a file."""

import sys
from pathlib import Path

import pytest
import zipai
from zipai import BotError

VIEW = zipai.Game("chinese-ten").start(1).view()

PICKER = """
    import zipai
    from zipai import Bot

    def helper(view):
        return view.legal[5]

    class Picker(Bot):
        def __init__(self, place=0):
            self.place = place

        def choose(self, view):
            return view.legal[self.place]
"""


def place_chosen(spec):
    return VIEW.legal.index(zipai.load_bot(spec).choose(VIEW))


def names(*bots):
    return {row.bot for row in zipai.tournament("zhen-pai", bots, games=1, seed=1).standings}


@pytest.mark.parametrize(
    ("spec", "place"),
    [
        ("mine.py", 0),
        ("mine.py:Picker", 0),
        ("mine.py:helper", 5),
        ("mine.py:Picker,place=2", 2),
        ("mine.py,place=3", 3),
        ("mine.py:place=4", 4),
        (" v2 = ./mine.py:Picker, place = 1 ", 1),
        (Path("mine.py"), 0),
    ],
)
def test_a_spec_picks_a_bot_from_a_file(write, spec, place):
    write("mine.py", PICKER)
    assert place_chosen(spec) == place


@pytest.mark.parametrize("path", ["my bots/我的.py", "lr=0.1/a,b.py", "v1.2.py", "random.py"])
def test_a_path_may_hold_anything(write, path):
    write(path, "import random\ndef last(view): return random.choice(view.legal[-1:])")
    assert place_chosen(path) == place_chosen(f"named={path}:last") == 5


def test_without_a_class_the_one_public_function_is_the_bot(write):
    source = (
        "from os.path import join\ndef _no(view): pass\ndef yes(view, n=1): return view.legal[n]"
    )
    assert place_chosen(write("mine.py", source)) == 1
    assert place_chosen("mine.py,n=2") == 2


def test_an_importable_module_serves_too(write, monkeypatch, tmp_path):
    write("some_bots/picking.py", PICKER)
    monkeypatch.syspath_prepend(tmp_path)
    assert place_chosen("some_bots.picking:Picker,place=2") == 2


def test_arguments_are_json_or_else_text(write, capsys):
    write("mine.py", "def show(view, **given):\n    print(given)\n    return view.legal[0]")
    place_chosen('mine.py,a=0.5,b=true,c=[1, 2],d={"x": 1,"y":2},e=C:\\w,x.pt,f="1,g=2",h=False')
    expected = {"a": 0.5, "b": True, "c": [1, 2], "d": {"x": 1, "y": 2}, "e": "C:\\w,x.pt"}
    assert capsys.readouterr().out == f"{expected | {'f': '1,g=2', 'h': False}}\n"


def test_two_folders_each_get_their_own_siblings_whenever_they_import(write):
    for version in (1, 2):
        write(f"v{version}/utils.py", f"PLACE = {version}")
        write(f"v{version}/tools/late.py", "from utils import PLACE")
        write(
            f"v{version}/bot.py",
            """
            import utils

            def bot(view):
                import tools.late
                return view.legal[utils.PLACE + tools.late.PLACE]
            """,
        )
    bots = [zipai.load_bot(f"v{version}/bot.py") for version in (1, 2)]
    assert [bot.choose(VIEW) for bot in bots] == [VIEW.legal[2], VIEW.legal[4]]


def test_a_bot_can_unpickle_a_siblings_class_as_it_loads(write):
    for version in (1, 2):
        write(f"v{version}/weights/net.py", f"class Net:\n    place = {version}")
        write(
            f"v{version}/bot.py",
            """
            import importlib, pickle, zipai

            SAVED = b"cweights.net\\nNet\\n."
            AT_IMPORT = pickle.loads(SAVED)

            class Loader(zipai.Bot):
                def __init__(self):
                    self.net = importlib.import_module("weights.net").Net
                    assert self.net is pickle.loads(SAVED) is AT_IMPORT

                def choose(self, view):
                    return view.legal[self.net.place]
            """,
        )
    assert [place_chosen(f"v{version}/bot.py") for version in (1, 2, 1)] == [1, 2, 1]
    assert not {"weights", "weights.net"} & set(sys.modules)


def test_a_base_class_that_cannot_play_and_a_decorator_do_not_hide_the_bot(write):
    based = "import zipai\nclass Base(zipai.Bot): pass\nclass Mine(Base):\n"
    assert place_chosen(write("a.py", based + "    def choose(self, v): return v.legal[2]")) == 2
    cached = "import functools\n@functools.cache\ndef bot(view): return view.legal[3]"
    assert place_chosen(write("b.py", cached)) == 3


def test_an_edited_file_is_read_again(write):
    write("mine.py", "from place import PLACE\ndef bot(view): return view.legal[PLACE]")
    for place in (1, 2):
        write("place.py", f"PLACE = {place}")
        assert place_chosen("mine.py") == place


def test_a_bot_may_be_a_dataclass(write):
    source = """
        from __future__ import annotations
        import dataclasses, zipai

        @dataclasses.dataclass
        class Picker(zipai.Bot):
            place: int = 3
            def choose(self, view): return view.legal[self.place]
    """
    assert place_chosen(write("mine.py", source)) == 3


def test_a_name_is_the_chosen_one_else_the_spec_else_the_class_or_function(write):
    class Lowest(zipai.Bot):
        def choose(self, view):
            return view.legal[0]

    def highest(view):
        return view.legal[-1]

    write("mine.py", PICKER)
    assert names("v2=greedy", "mine.py:Picker,place=1") == {"v2", "mine.py:Picker,place=1"}
    assert names(Lowest, Lowest(), highest) == {"Lowest", "Lowest#2", "highest"}
    assert names("random", "random", "random#2=greedy") == {"random", "random#2", "random#3"}


@pytest.mark.parametrize(
    ("source", "spec", "cause"),
    [
        ("x = 1", "mine.py", "has no bot"),
        ("def a(view): pass\ndef b(view): pass", "mine.py", "name one of mine.py:a, mine.py:b"),
        (PICKER, "mine.py:Pikcer", "did you mean 'Picker'"),
        (PICKER, "mine", "did you mean 'mine.py'"),
        (PICKER, "mine.py,plaec=1", "argument 'plaec'; did you mean 'place'"),
        (PICKER, "mine.py:Picker,place", "name=value"),
        (PICKER, "mine.py,place=1,place=2", "given twice"),
        ("def bot(view:", "mine.py", "SyntaxError"),
        ("import not_installed", "mine.py", "No module named 'not_installed'"),
        ("raise SystemExit(0)", "mine.py", "SystemExit"),
        ("import zipai\ntry: zipai.load_bot('x')\nfinally: 1 / 0", "mine.py", "no bot 'x'"),
        ("x = 1\n1 / 0", "mine.py", r'mine\.py", line 2'),
    ],
)
def test_a_bot_that_cannot_be_loaded_says_why(write, source, spec, cause):
    write("mine.py", source)
    with pytest.raises(BotError, match=cause) as raised:
        zipai.load_bot(spec)
    assert str(Path(zipai.__file__).parent) not in str(raised.value)
