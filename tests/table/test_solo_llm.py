import asyncio
import json
import threading

import httpx

from assistant.games.collision.story.solo import plot as plots
from tests.scripts import narrations

OPENING = "Rain comes down on the yard, and Nell turns up a collar that was not made for it."
RETORT = '"You can want," says the stranger, picking a thread off a sleeve, "but it will cost you."'


def say(table, line):
    reply = table.say(line)
    table.finish()
    return reply


def streamed(*pieces):
    deltas = [{"delta": {"content": piece}} for piece in pieces] + [{"delta": {}, "finish_reason": "stop"}]
    rows = [f"data: {json.dumps({'choices': [{'index': 0, **delta}]})}\n\n" for delta in deltas]
    return httpx.Response(200, text="".join(rows) + "data: [DONE]\n\n", headers={"content-type": "text/event-stream"})


def test_it_remembers_the_problem_the_players_words_its_own_and_the_facts(llm_table, server):
    server.answers = ["A padlock hangs on the gate, as big as a ham, and Nell has only a hairgrip.", RETORT]
    say(llm_table, "be the GM")
    say(llm_table, "is it raining?")
    say(llm_table, 'Nell: "I want a word with you."')
    assert (narrations(llm_table)[-1].source, narrations(llm_table)[-1].text) == ("llm", RETORT)
    say(llm_table, "why is everybody so tense?")
    for remembered in ("big as a ham", "I want a word with you", "it will cost you", "it raining?", "so tense"):
        assert remembered in server.last_prompt


def test_it_is_never_told_a_secret(llm_table, server):
    server.answers = [OPENING]
    for line in ("be the GM", 'Nell: "What are you hiding, Slab?"', "why did all this happen?", "I succeed"):
        say(llm_table, line)
    secrets = llm_table.game.rulings.secrecy.unrevealed(llm_table.view().own_state)
    assert len(secrets) > 5
    assert not any(secret[:40] in json.dumps(server.requests) for secret in secrets)
    assert not plots.stored(llm_table.view().now.and_earlier()).holder_is_known
    assert "does not know who has" in json.dumps(server.requests)


def test_an_answer_that_decides_the_outcome_is_not_used(llm_table, server):
    server.answers = ["Nell manages to get the gate undone, and the whole crew walks in unseen."]
    say(llm_table, "be the GM")
    assert {narration.source for narration in narrations(llm_table)} == {"phrasebook"}


def test_its_words_stream(llm_table, server):
    async def answer():
        return streamed(OPENING[:20], OPENING[20:])

    server.answers, drafts = [answer], []
    llm_table.watch_the_writing(drafts.append)
    say(llm_table, "be the GM")
    assert drafts[:3] == ["", OPENING[:20], OPENING]
    assert drafts[-1] is None


def test_stopping_it_once_hands_the_whole_turn_to_the_phrasebook(llm_table, server):
    asked = threading.Event()

    async def never():
        asked.set()
        await asyncio.sleep(60)

    server.answers = [never]
    assert llm_table.say("be the GM").facts["suggestions"]
    assert asked.wait(20)
    say(llm_table, "stop writing")
    assert [narration.part for narration in narrations(llm_table)][-2:] == ["scene", "gm"]
    assert len(server.requests) == 1


def test_it_chooses_the_next_scene(llm_table, server):
    async def answer():
        return '{"scene": 2}' if "follows from it best" in server.last_prompt else OPENING

    server.answers, chosen = [answer], threading.Event()

    def plot():
        return plots.stored(llm_table.view().now.and_earlier())

    llm_table.subscribe(llm_table.seat, lambda output: plot() and plot().next_scene and chosen.set())
    suggestions = say(llm_table, "be the GM").facts["suggestions"]
    while "go on" not in suggestions:
        suggestions = say(llm_table, suggestions[0]).facts["suggestions"]
    assert chosen.wait(20)
    (second,) = [line for line in server.last_prompt.splitlines() if line.startswith("2. ")]
    say(llm_table, "go on")
    assert plot().scene.place in second
