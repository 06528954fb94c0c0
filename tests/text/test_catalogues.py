"""Every message that the code uses is in every language, and no other message is."""

import ast
import re
from itertools import product
from pathlib import Path
from string import Formatter

import pytest
import zipai
from zipai.text.catalogue import FOLDER, LANGUAGES, catalogue, first_language

# The English of refusals and positions is in the engine, so these areas are only translated.
TRANSLATED = ["position", "refusal"]
AREAS = sorted({path.stem for path in Path(FOLDER).glob("*/*.po")} - {*TRANSLATED})
SOURCES = {
    path: path.read_text(encoding="utf-8")
    for path in Path(zipai.__file__).parent.rglob("*")
    if path.suffix in (".py", ".js", ".html")
}


def test_each_file_is_read_as_polib_reads_it():
    import polib

    paths = list(Path(FOLDER).glob("*/*.po"))
    assert len(paths) > len(AREAS)
    for path in paths:
        entries = polib.pofile(path.read_text(encoding="utf-8"), check_for_duplicates=True)
        expected = {e.msgid: [*e.msgstr_plural.values()] or [e.msgstr] for e in entries}
        assert catalogue(path.parent.name).to_dict(path.stem) == expected, path


def placeholders(forms):
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name is not None}


def used(area):
    """The ids that the sources name whole, and the starts of those that they put together."""
    found = re.findall(rf"""["'`]({area}:[a-z][\w.-]*)(["'`]|\$?\{{)""", "".join(SOURCES.values()))
    whole = {name for name, end in found if not end.endswith("{")}
    return whole, {name for name, end in found if end.endswith("{")}


@pytest.mark.parametrize(
    ("area", "lang"), [*product(AREAS, LANGUAGES), *product(TRANSLATED, ["zh"])]
)
def test_no_message_is_missing_or_left_over(area, lang):
    ids = set(catalogue(lang).to_dict(area))
    whole, starts = used(area)
    if area == "refusal":
        codes = set(re.findall(r"`(\w+)`", zipai.IllegalMove.__doc__)) - {"reason", "other"}
        whole |= {f"refusal:{code}" for code in codes}
    assert whole - ids == set(), "missing"
    assert {start for start in starts if not any(id.startswith(start) for id in ids)} == set()
    assert {id for id in ids - whole if not id.startswith(tuple(starts))} == set(), "left over"
    assert area in TRANSLATED or ids == catalogue("en").to_dict(area).keys()


@pytest.mark.parametrize("area", AREAS)
def test_a_translation_has_the_same_placeholders_and_is_not_english(area):
    chinese = catalogue("zh").to_dict(area)
    for message, forms in catalogue("en").to_dict(area).items():
        (translated,) = chinese[message]
        # In English, a count may only choose the form.
        assert placeholders([translated]) - {"count"} == placeholders(forms) - {"count"}, message
        assert "count" not in placeholders(forms) - placeholders([translated]), message
        assert len(forms) == 2 or "count" not in placeholders([translated]) - placeholders(forms)
        if re.search("[a-z]{3}", re.sub(r"\{.*?\}", "", forms[0])):
            assert translated not in ("", *forms), message


def test_every_call_gives_the_values_that_its_message_needs():
    areas = [catalogue("en").to_dict(area) for area in AREAS]
    areas += [catalogue("zh").to_dict(area) for area in TRANSLATED]
    messages = {id: forms for area in areas for id, forms in area.items()}
    sources = [text for path, text in SOURCES.items() if path.suffix == ".py"]
    calls = 0
    for text in (
        text for text in sources if any(f'("{area}:' in text for area in AREAS + TRANSLATED)
    ):
        for call in (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call)):
            message = getattr(call.args[0], "value", None) if len(call.args) == 1 else None
            given = {keyword.arg for keyword in call.keywords}
            if message in messages and None not in given:
                forms, calls = messages[message], calls + 1
                assert given == placeholders(forms) | set(["count"] * (len(forms) > 1)), message
    assert calls


@pytest.mark.parametrize(
    "name",
    ["zh", "ZH", "zh-CN", "zh_CN.UTF-8", "zh-Hans-CN", "zh_TW", "Chinese (Simplified)_China"],
)
def test_a_language_is_read_as_locales_and_browsers_name_it(name):
    assert catalogue(name).lang == first_language(["fr-CH", f" {name};q=0.9", "en"]) == "zh"


@pytest.mark.parametrize(
    "name", ["fr", "", "zhx", "../en", None, ["zh"], "x" * 10**6], ids=range(7)
)
def test_another_language_is_refused(name):
    with pytest.raises(zipai.RulesError, match=r"^lang must be 'en' or 'zh', not .{1,50}$"):
        catalogue(name)
