import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from assistant.language.questions import Question
from assistant.language.sentences import as_said
from tests.scripts import play

NAMES = ["Sol", "Solomon", "Sol Junior", "José O'Brien", "Two-Ton Tess", "Freeze", "Big Al", "Big Mo", "Will", "Søren"]


@pytest.fixture
def awkward(open_table):
    return open_table(cast="".join(f'[[main]]\nname = "{name}"\npiss = 5\nvinegar = 5\n' for name in NAMES))


@pytest.mark.parametrize(
    ("sentence", "meaning"),
    [
        ("FAIL BY SEVEN!", {"move": "fail", "degree": 7}),
        ("oh go on then, we’ll fail by 12, please", {"move": "fail", "degree": 12}),
        ("fail by twenty three", {"move": "fail", "degree": 23}),
        ("fail by twenty-three", {"move": "fail", "degree": 23}),
        ("fail by two hundred", {"move": "fail", "degree": 200}),
        ("fail by -3", {"move": "fail", "degree": -3}),
        ("fail by 5 picking 2 locks.", {"move": "fail", "degree": 5, "doing": "picking 2 locks"}),
        ("fail by 9 buying fish in a fight", {"move": "fail", "degree": 9, "fight": True, "doing": "buying fish"}),
        ("fail by 2 as the van is leaving", {"move": "fail", "degree": 2, "doing": "as the van is leaving"}),
        ("take over the Kettle", {"move": "take_over", "target": "Ivor the Kettle"}),
        (
            "take over Slab, Derek and Two Dinners",
            {"move": "take_over", "targets": ["Slab", "Damp Derek", "Sheila Two Dinners"]},
        ),
        ("Nell fails against vinegar nine", {"move": "conflict", "who": "Nell", "against": 9, "choice": "fail"}),
        (
            "Otis takes on Slab with a spade with three piss",
            {
                "move": "conflict",
                "who": "Otis",
                "against": "Slab",
                "choice": "succeed",
                "piss": 3,
                "doing": "with a spade",
            },
        ),
        ("Nell spends piss to survive", {"move": "save", "who": "Nell"}),
        ("I fail by 4 as Nell", {"move": "fail", "degree": 4, "who": "Nell"}),
        ("fail by 14 in a knife fight", {"move": "fail", "degree": 14, "fight": True}),
        ("no, that was in a fight", {"move": "correct", "fight": True}),
        ("change Nell's vinegar to 4", {"move": "edit", "name": "Nell", "vinegar": 4}),
        ("GM slow-mo", {"move": "slow_mo", "gm": True}),
        ('downer: "Oops", said the vet (twice).', {"move": "set_downer", "text": '"Oops", said the vet (twice).'}),
        (
            "Slab runs the Slabs, about 4",
            {"move": "found", "name": "Slab", "organization": "the Slabs", "size": "about 4"},
        ),
    ],
)
def test_a_sentence_means(table, sentence, meaning):
    assert as_said(table.understand(sentence)) == meaning


@pytest.mark.parametrize(
    "talk",
    [
        "fail by six would be daft",
        "fail by six robbing a bank is all you can do",
        "fail by seven or eight",
        "fail by seven and a half",
        "suppose Nell fails by 4",
        "Nell never fails by 4",
        "I won't fail by two",
        "should we take over Slab",
        "Otis succeeds now and again",
        "nobody dies",
        "twist my arm",
        "outline the plan for me",
        "Nell takes on Slab and Ivor",
        "Slab runs for the door",
        "the montage was good",
        "!!!",
    ],
)
def test_talk_is_not_a_move(table, talk):
    assert table.understand(talk) is None


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Sol", "Sol"),
        ("solomon", "Solomon"),
        ("Junior", "Sol Junior"),
        ("jose", "José O'Brien"),
        ("Jose\u0301", "José O'Brien"),
        ("O’Brien", "José O'Brien"),
        ("obrien", "José O'Brien"),
        ("two ton tess", "Two-Ton Tess"),
        ("Freeze", "Freeze"),
        ("will", "Will"),
        ("soren", "Søren"),
    ],
)
def test_names_as_people_write_them(awkward, written, name):
    assert awkward.say(f"{written} fails by two").command == {"move": "fail", "who": name, "degree": 2}


def test_a_name_does_not_shadow_a_move(awkward):
    assert awkward.say("freeze frame").command == {"move": "freeze_frame"}


def test_a_shared_word_is_asked_about(awkward):
    assert awkward.say("Big fails by 3").options == ("Big Al", "Big Mo")
    play(awkward, "mo | who=Big Mo; pile=3\nBig fails by 3 | unclear\n1 | who=Big Al")


@pytest.mark.parametrize(
    "script",
    [
        "fail by sevn | unclear\ny | pile=7",
        "fail by | unclear\nseven | pile=7",
        "fail by 7.5 | unclear\n7 | pile=7",
        "Nel fails by 2 | unclear\nyes | who=Nell",
        "Gerald fails by 2 | unclear\nOtis | who=Otis",
        "Nell takes on | unclear\nDerek | narrator=player",
        "Nell takes on Slab with piss | unclear\ntwo | Nell.piss=1",
        "fail by sevn | unclear\nno | talk\nyes | talk",
        "fail by sevn | unclear\nfail by 2 | pile=2\n7 | talk",
        "fail by | unclear\nwho wants tea | talk",
        "main Bev | unclear",
        "Nell fails | unclear\n7 | pile=7",
        "Nell fails by 14 fighting the doorman | unclear\nyes | fight=true; Nell.status=doomed",
        "Nell fails against Slab at cards, and nobody fights | unclear\nno | fight=false; Nell.status=alive",
        "fail by 14 trying not to get in a fight | unclear\nno | fight=false",
    ],
)
def test_a_near_miss_gets_a_question_that_a_short_answer_settles(table, script):
    play(table, script)


def test_speech_gets_no_guesses(table):
    assert isinstance(table.understand("Gerald fails by two"), Question)
    assert table.understand("gerald fails by two", spoken=True) is None


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("free", "freeze frame"), ("take over ket", "Ivor the Kettle"), ("Nell t", "takes on"), ("fail by sev", "seven")],
)
def test_completion(table, typed, offered):
    assert (typed.rfind(" ") + 1, offered) in table.complete(typed)


def test_an_overlong_line_is_refused_unread(table):
    reply = table.say("fail by 7 " + "and running " * 400)
    assert (reply.outcome, reply.state["pile"]) == ("unclear", 0)
    assert "4,000" in reply.text


PIECES = (
    "fail by takes on take over with piss Nell Slab and , : main secondary vinegar 7 twenty 99999999999999999999 ' ²"
)


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=6), max_size=9).map(" ".join))
def test_any_line_gets_a_reply_with_nothing_that_a_terminal_obeys(table, line):
    reply = table.say(line)
    assert reply.text
    assert not {"\x1b", "\x07", "\r"} & set(reply.text + reply.said)
    table.complete(line)
