"""The workbench speaks of controls, never of flags or commands."""

import re
from collections import defaultdict

import pytest

from tests.test_wording import entries
from tests.workbench.test_app import TABLE, table
from tracer.wording import LANGUAGES, Message, lookup, say
from tracer.workbench.controls import FORMS
from tracer.workbench.form import Form
from tracer.workbench.screen import narrowed
from tracer.workbench.tasks import TASKS
from tracer.workbench.voice import Mention, reworded, speaking_of

OF_THE_TERMINAL = r"--[a-z]|(?<![\w-])-[ko]\b|\btracer\b"
# Only the command line or Python can raise these.
NEVER_RAISED = (
    "cli.",
    "workbench.serve.",
    "site.build.",
    "options.error.other-command",
    "options.help.table",
    "formats.no-tables",
)
SCREENS = [*FORMS.values()]
SCREENS += [narrowed(Form(FORMS["solve"], "en", {"task": [task]}, {})).offered for task in TASKS]


def message(key):
    made = Message(key)
    object.__setattr__(made, "facts", defaultdict(lambda: "7"))
    return made


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_entry_on_every_screen(lang):
    skipped = (*NEVER_RAISED, "controls.instead.")  # which are said as part of their messages
    keys = [key for key, text in entries(lang).items() if re.search(OF_THE_TERMINAL, text, re.A)]
    keys = [key for key in keys if not key.startswith(skipped)]
    keys += lookup(lang, "controls.instead")
    assert len(keys) > 100
    for screen in SCREENS:
        with speaking_of(screen):
            said = {key: message(key).text(lang) for key in keys}
        assert {k: x for k, x in said.items() if re.search(OF_THE_TERMINAL, x, re.A) or not x} == {}


def test_each_language_advises_the_same_settings():
    def settings(key, lang):
        pieces = reworded(FORMS["solve"], message(key), lang) or ()
        mentions = (p for p in pieces if isinstance(p, Mention) and not p.is_example)
        return {(mention.control.name, mention.value) for mention in mentions if mention.value}

    for key in (key for key in entries("en") if key.startswith(("read.", "kmeans.error."))):
        assert settings(key, "ja") == settings(key, "ko") == settings(key, "en"), key


@pytest.mark.parametrize(
    ("lang", "words"),
    [("ja", "値を入力するか、「欠測値の扱い：その個体を除く」で"), ("ko", "‘결측값 처리: 대치’")],
)
def test_a_setting_is_named_by_its_labels(lang, words):
    with speaking_of(FORMS["solve"]):
        assert words in say(lang, "read.missing", labels=["A"])
    assert "--missing drop" in say(lang, "read.missing", labels=["A"])


def test_an_option_that_is_a_fact(post):
    html = post("solve/read", source="paste", paste=TABLE, clusters=2, cut=3)["error"]["html"]
    assert re.findall('data-point="(.*?)">(.*?)<', html) == [
        ("clusters", "“Number of clusters”"),
        ("cut", "“Height of the cut”"),
    ]


def test_a_refusal_names_a_choice_by_its_label(post):
    form = {"source": "paste", "paste": TABLE, "method": "single", "scale": "ward"}
    html = post("solve/read", "ja", **form)["error"]["html"]
    assert ("最短距離法" in html, "single" in html) == (True, False)


def test_a_users_text_is_left_as_it_is(post):
    reply = post("solve/read", source="paste", paste=TABLE.replace("A,0", "--keep,"))
    assert "values: --keep." in reply["error"]["html"]


def test_a_note_in_a_page_speaks_of_controls_too(post):
    page = post("solve/solution", source="paste", paste=TABLE + "Total,21,35\n")["page"]["html"]
    assert "give it to “Rows and columns to keep”" in page


def test_advice_fits_the_screen(post):
    data = {"source": "paste", "paste": table(40, 90, lambda i, j: f"1/{9**8 + 90 * i + j}")}
    assert 'data-set=\'{"method": "fast-ward"}\'' in post("solve/read", **data)["error"]["html"]
    assert "data-set" not in post("solve/read", task="compare", **data)["error"]["html"]
    for job in ("handout", "practise"):
        html = post(f"{job}/read", **data)["error"]["html"]
        assert "up to 12" in html
        assert "data-set" not in html
