"""`zipai new-bot` and `zipai check-bot`, through the command line."""

import re
import time

import pytest
import zipai
from support import cli, paste

pytestmark = pytest.mark.slow


@pytest.fixture
def run(tmp_path):
    return lambda *arguments: cli(*arguments, cwd=tmp_path)


def findings(done, label):
    return re.findall(rf"(?m)^  {label} +(\w+)", done.stdout)


def test_a_new_bot_passes_its_check_on_every_game(run):
    assert run("new-bot", "mine.py").returncode == 0
    done = run("check-bot", "mine.py")
    assert (done.returncode, done.stderr) == (0, "")
    everywhere = ["yes"] * len(zipai.games())
    assert findings(done, "Legal") == findings(done, "Repeatable") == everywhere
    assert max(map(len, done.stdout.splitlines())) <= 80


@pytest.mark.parametrize("game", zipai.games())
@pytest.mark.parametrize("for_one_game", [False, True])
def test_a_new_bot_beats_random(run, tmp_path, game, for_one_game):
    run("new-bot", "mine.py", *(["--game", game] if for_one_game else []))
    bots = [str(tmp_path / "mine.py"), "random"]
    best, worst = zipai.tournament(game, bots, games=200, seed=1, workers=0).standings
    assert (worst.bot, best.faults) == ("random", 0)
    assert best.win_rate_ci[0] > worst.win_rate_ci[1]


@pytest.mark.parametrize("file", ["我的 bot's.py", "-x.py"])
def test_the_commands_that_new_bot_suggests_work(run, tmp_path, file):
    _, *commands = run("new-bot", "--game", "二七十", "--", file).stdout.splitlines()
    assert [paste(line, tmp_path).returncode for line in commands] == [0, 0]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["old.py"], "already exists"),
        (["mine"], "ends in .py"),
        (["mine.py/"], "ends in .py"),
        ([""], "ends in .py"),
        (["nowhere/mine.py"], "no folder nowhere"),
        (["old.py/mine.py"], "no folder old.py"),
        (["x" * 300 + ".py"], "cannot write"),
        (["mine.py", "--game", "zhen-pie"], "zhen-pai"),
    ],
)
def test_new_bot_refuses_and_writes_nothing(run, write, tmp_path, arguments, complaint):
    write("old.py", "precious")
    done = run("new-bot", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert complaint in done.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.py": "precious"}


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("def bot(view): raise KeyError('always')", "KeyError: 'always'"),
        ("def bot(view): return 'discard w'", "discard w"),
        (
            # Past the first game, which is played by itself.
            """
            import zipai

            class Rare(zipai.Bot):
                games = 0

                def start(self, game, seat):
                    self.games += 1

                def choose(self, view):
                    if self.games == 15:
                        raise KeyError('rarely')
                    return view.legal[0]
            """,
            "KeyError: 'rarely'",
        ),
    ],
    ids=["raises", "illegal", "rarely"],
)
def test_a_fault_fails_the_check(run, write, source, shown):
    done = run("check-bot", write("bad.py", source), "--game", "2-7-10")
    assert (done.returncode, findings(done, "Legal")) == (1, ["NO"])
    assert shown in done.stderr


def test_a_bot_for_one_game_is_told_to_name_it(run):
    run("new-bot", "mine.py", "--game", "chinese-ten")
    done = run("check-bot", "mine.py")
    assert (done.returncode, findings(done, "Legal")) == (1, ["yes", "NO", "NO", "NO"])
    assert "--game" in done.stdout


def test_the_global_random_module_fails_the_check(run, write):
    write("dice.py", "import random\ndef bot(view): return random.choice(view.legal)")
    done = run("check-bot", "dice.py", "--game", "2-7-10")
    assert done.returncode == 1
    assert findings(done, "Legal") + findings(done, "Repeatable") == ["yes", "NO"]
    assert "self.rng" in done.stdout


@pytest.mark.parametrize("bot", ["missing.py", "broken.py", "gredy"])
def test_a_bot_that_cannot_be_loaded_is_bad_input(run, write, bot):
    write("broken.py", "def bot(view:")
    done = run("check-bot", bot)
    assert (done.returncode, done.stdout) == (2, "")
    assert bot in done.stderr


def test_a_built_in_is_not_mistaken_for_its_opponent(run):
    done = run("check-bot", "random", "--game", "zhen-pai")
    assert (done.returncode, findings(done, "Against greedy")) == (0, ["weaker"])


def test_a_slow_bot_gets_a_shorter_check(run, write):
    write("slow.py", "import time\ndef bot(view): return time.sleep(0.015) or view.legal[0]")
    started = time.monotonic()
    done = run("check-bot", "slow.py", "--game", "chinese-ten")
    assert time.monotonic() - started < 20
    assert (done.returncode, findings(done, "Strength")) == (0, ["too"])
