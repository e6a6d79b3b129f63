import asyncio
import json
import threading

import httpx
import httpx2
import pytest

from assistant.library import Narrator
from assistant.table.replies import Notice
from tests.chat_server import ChatServer
from tests.scripts import narrations, play

GOOD = "Nell gets the boot open and finds a monogrammed shovel. The initials are Slab's, and so is the shadow."


def told(table, sentence="Nell fails by seven breaking into the car"):
    table.say(sentence)
    table.finish()
    return narrations(table)[-1]


def held_until(released):
    async def answer():
        await asyncio.to_thread(released.wait)
        return GOOD

    return answer


@pytest.mark.parametrize(
    "answer", [GOOD, f"<think>hm</think>{GOOD}", f"hm</think>\n{GOOD}", f'"{GOOD}"', f"\x1b[2J{GOOD}"]
)
def test_a_good_answer_is_the_narration(server, llm_table, answer):
    server.answers = [answer]
    narration = told(llm_table)
    assert (narration.source, narration.text) == ("llm", GOOD)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (httpx.Response(401, json={}), "OPENAI_API_KEY"),
        (httpx.Response(404, json={}), "COLLISION_MODEL"),
        (httpx.Response(500, json={}), "error 500"),
        (httpx.Response(200, html="<h1>Log in</h1>"), "did not answer with a chat completion"),
        (httpx.Response(200, json={"choices": None}), "did not answer with a chat completion"),
        (httpx2.ConnectError("no"), "could not be reached"),
        (ChatServer.completion(None), "empty"),
        (ChatServer.completion("Nell gets the", "length"), "cut short"),
        ("Nell slips, so add 7 misfortune to the pile.", "the game's numbers"),
    ],
)
def test_the_phrasebook_stands_in_and_the_cause_is_reported_once(server, llm_table, answer, cause):
    server.answers = [answer]
    assert [told(llm_table).source, told(llm_table).source] == ["phrasebook"] * 2
    (notice,) = [output for output in llm_table.outputs if isinstance(output, Notice)]
    assert cause in notice.text
    assert llm_table.view().state.pile == 14


def test_an_unfit_answer_gets_one_more_try(server, llm_table):
    server.answers = ["Otis drops the keys down a drain, and then the torch.", GOOD]
    assert told(llm_table).text == GOOD
    assert "was not about Nell" in server.last_prompt


def test_a_copy_of_the_sample_is_not_passed_off_as_the_llms(server, llm_table):
    async def parrot():
        return server.requests[-1]["messages"][2]["content"].replace("Pat", "Nell")

    server.answers = [parrot]
    assert told(llm_table).source == "phrasebook"


def test_a_base_url_that_is_no_url_is_reported(open_table, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:port")
    table = open_table(Narrator.LLM)
    assert told(table).source == "phrasebook"
    assert "OPENAI_BASE_URL" in table.outputs[1].text


def test_rulings_do_not_wait_and_an_undone_narration_is_dropped(server, llm_table):
    server.answers = [held_until(released := threading.Event())]
    play(llm_table, "Nell fails by 7 | pile=7\nundo | pile=0")
    kept = llm_table.say("Nell fails by 8")
    assert narrations(llm_table) == []
    released.set()
    llm_table.finish()
    assert [narration.reply for narration in narrations(llm_table)] == [kept.id]


def test_a_late_narration_does_not_overwrite_the_players_own(server, llm_table):
    server.answers = [held_until(released := threading.Event())]
    play(llm_table, "Nell fails by 7 |\ntell it: Nell sat on it. |")
    released.set()
    llm_table.finish()
    assert llm_table.view().last_move.narrations["story"].text == "Nell sat on it."


def test_the_prompt_holds_the_moment_and_nothing_secret_or_undone(server, llm_table):
    server.answers = [GOOD]
    play(
        llm_table,
        "note: the vicar did it |\nGloria dies |\nkeep out: dogs |\nOtis succeeds juggling |\nundo |\nsepia |",
    )
    told(llm_table)
    prompt = server.last_prompt
    wanted = (
        "breaking into the car",
        "one slip from",
        "owes two grand",
        'Dead already: "Gloria',
        "nobody speaks",
        "dogs",
    )
    assert [part for part in wanted if part not in prompt] == []
    assert [part for part in ("vicar", "Swiss", "juggling") if part in prompt] == []


def test_the_prompt_is_bounded_however_long_the_game(server, llm_table):
    server.answers = [GOOD]
    for number in range(60):
        play(
            llm_table,
            f"secondary Extra{number}, {'very ' * 12}odd, vinegar 1 |\nlink Nell to Extra{number}: {'x' * 900} |",
        )
    told(llm_table)
    assert len(server.last_prompt) < 9000


def test_users_text_cannot_leave_its_quotes(server, llm_table):
    server.answers = [GOOD]
    told(llm_table, 'Nell fails by 7 shouting "stop" {{ 1 + 1 }} twice')
    assert r'"shouting \"stop\" {{ 1 + 1 }} twice"' in server.last_prompt


def test_names_from_the_llm_are_sifted(server, llm_table):
    good = ["Percy Pockets", "Hilda the Hinge", "Crumb", "Wendy Wednesday", "Yusuf the Trolley"]
    offered = ["Brick Top", "Derrick the Crane", *good]
    server.answers = ["Here you go!" + json.dumps({"names": [{"name": name, "reason": "has one"} for name in offered]})]
    facts = llm_table.say("names for a hitman").facts
    assert (facts["names"], facts["source"]) == (good, "llm")


def test_too_few_names_fall_back(server, llm_table):
    server.answers = ["Percy Pockets: has several"]
    facts = llm_table.say("names").facts
    assert (len(facts["names"]), facts["source"]) == (6, "phrasebook")


@pytest.mark.parametrize(
    "answer",
    [
        "Nell gets the boot open and finds a monogrammed sho",
        "I'm unable to write that, since it would describe Nell committing a crime.",
        "Nell drops the crowbar on one foot. Slab gets up, dusts himself down and buys a round.",
    ],
)
def test_a_broken_answer_a_refusal_and_a_resurrection_are_stopped(server, llm_table, answer):
    server.answers = [answer]
    play(llm_table, "Slab dies |")
    assert told(llm_table).source == "phrasebook"


def test_the_dead_may_be_spoken_of(server, llm_table):
    server.answers = ["Nell gets the boot open. It is Slab's car, and Slab's brother is asleep in the back."]
    play(llm_table, "Slab dies |")
    assert told(llm_table).source == "llm"


def test_a_subject_kept_out_while_the_llm_writes_stays_out(server, llm_table):
    server.answers = [held_until(released := threading.Event())]
    play(llm_table, "Nell fails by 7 |\nkeep out: shovels |")
    released.set()
    llm_table.finish()
    assert "shovel" not in narrations(llm_table)[-1].text


@pytest.mark.parametrize("between", [", ", "; ", " or ", " & ", " and ", "/", ", and "])
def test_subjects_are_told_apart(table, between):
    table.say(f"keep out: dogs{between}drowning")
    assert table.view().tone.keep_out == ("dogs", "drowning")


def test_closing_a_game_has_the_phrasebook_finish_what_the_llm_began(server, llm_table, open_table):
    server.answers = [lambda: asyncio.sleep(60)]
    llm_table.say("Nell fails by 7")
    llm_table.close()
    assert open_table().view().last_move.narrations["story"].source == "phrasebook"


def test_the_llm_is_told_the_story_and_what_was_turned_down(server, llm_table):
    server.answers = [f"{GOOD}\nTHREAD: taken: the monogrammed shovel"]
    play(llm_table, "The van is on fire. | talk\ncut to the car park |\nA fox watches. | talk\nthread: who lit it |")
    assert told(llm_table).text == GOOD
    assert llm_table.say("threads").facts["threads"] == ["who lit it", "Nell is stuck with the monogrammed shovel."]
    told(llm_table, "another, with Derek in it")
    wanted = (
        "van is on fire",
        "the car park",
        "A fox watches",
        "who lit it",
        "Damp Derek",
        GOOD,
        "breaking into the car",
    )
    assert [part for part in wanted if part not in server.last_prompt] == []
    assert server.last_prompt.endswith('"breaking into the car"')


def test_the_prompt_is_bounded_however_much_is_told(server, llm_table):
    server.answers = [GOOD]
    for number in range(40):
        play(
            llm_table,
            f"{number} {'rain ' * 700} | talk\nthread: {number} {'x' * 250} |\n" + "end scene |" * (number < 30),
        )
    told(llm_table)
    assert len(server.last_prompt) < 9000


def test_the_llms_ladder_is_shown_and_then_told_without_asking_again(server, llm_table):
    rungs = [{"band": band, "story": GOOD, "thread": ""} for band in ("1-3", "4-6", "7-9", "10-12", "19-20")]
    server.answers = [json.dumps({"rungs": rungs})]
    shown = llm_table.say("ladder: Nell breaking into the car").facts["rungs"]
    assert [text == GOOD for text in shown.values()] == [True] * 4 + [False] * 3
    assert (told(llm_table, "fail by 8").source, len(server.requests)) == ("llm", 1)
