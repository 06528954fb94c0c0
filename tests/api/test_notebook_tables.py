"""A comparison and a hint show as tables in a notebook."""

from dataclasses import replace
from xml.etree import ElementTree

import zipai


def shown(value):
    page = ElementTree.fromstring(value._repr_html_().replace("<br>", "\n"))
    return [[cell.text for cell in row] for row in page.iter("tr")], "".join(page.itertext())


def test_a_comparison_shows_its_verdict_and_keeps_names_as_text():
    found = zipai.compare("zhen-pai", "greedy", "random", seed=1, alpha=0.01, workers=1)
    (head, row), text = shown(replace(found, new="<i>new", faults=(2, 0)))
    assert head == ["New", "Old", "Verdict", "Difference in win rate", "99% interval"]
    assert row[:4] == ["<i>new", "random", "better", f"{found.difference:+.2%}"]
    assert "<i>new is better than random." in text
    assert "<i>new forfeited 2 games" in text


def test_a_hint_shows_its_moves_best_first_with_their_outs():
    hand = "s1 s2 s3 s4 s5 s6 s7 s8 s9 b1 b2 b3 b4 b5 b6 b7 b8 b9 s10 s10 b10"
    view = zipai.Game("paohuzi").view(hand=hand, phase="discard")
    hint = zipai.hint(view, iterations=100, seed=1)
    (head, *rows), _ = shown(hint)
    assert head == ["Move", "Win rate", "95% interval", "Score", "Completed by"]
    assert [row[:2] for row in rows] == [[str(m.action), f"{m.win_rate:.1%}"] for m in hint.moves]
    assert "s10" in next(row[-1] for row in rows if row[0] == "discard b10").split()
