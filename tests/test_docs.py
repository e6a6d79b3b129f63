import re

from scripts import sentences


def test_the_page_of_sentences_is_up_to_date():
    assert sentences.PAGE.read_text(encoding="utf-8") == sentences.page(), "run scripts/sentences.py"


def test_every_line_of_the_first_evening_is_understood_without_a_question(table):
    page = sentences.PAGE.with_name("first-evening.md").read_text(encoding="utf-8")
    lines = "".join(re.findall(r"```text\n(.*?)```", page, re.DOTALL)).splitlines()
    is_prose = re.compile(r"[A-Z].*\.").fullmatch
    assert [(line, table.say(line).outcome) for line in lines] == [
        (line, "talk" if is_prose(line) else "ruled") for line in lines
    ]
    assert table.view().summary["over"]
