import asyncio
import json
import threading

import httpx
import pytest

from assistant.library import Narrator
from assistant.table.seats import Turn
from tests.table.test_prep import PIGEON, offer, say, state_of

DOREEN = {
    "name": "Maltese Doreen",
    "reason_for_the_name": "Maltese Doreen has never been nearer to it than Paisley",
    "wants": "The bird stuffed by Sunday.",
    "secret": "Maltese Doreen cannot do percentages.",
}


def remark(words, *moves):
    return json.dumps({"say": words, "moves": moves})


@pytest.fixture
def prep(server, open_table):
    """With the premise on offer."""
    table = open_table(Narrator.AUTO, cast="")
    say(table, "prep", PIGEON)
    assert server.requests == []
    return table


def test_the_llm_writes_the_next_proposal_with_a_gimmick_name(server, prep):
    server.answers = [json.dumps(DOREEN)]
    reply = prep.say("yes")
    assert "Maltese Doreen has never been nearer to it than Paisley." in reply.text
    assert reply.facts["proposal"][-2:] == [
        "Maltese Doreen wants: the bird stuffed by Sunday",
        "secret Maltese Doreen: Maltese Doreen cannot do percentages.",
    ]
    assert list(server.requests[-1]["response_format"]["json_schema"]["schema"]["properties"]) == list(DOREEN)
    assert not state_of(prep).secondaries


def test_a_secret_in_another_form_than_ours_still_reads(server, prep):
    server.answers = [json.dumps(DOREEN | {"secret": "the bird was never hers"})]
    assert prep.say("yes").facts["proposal"][-1] == "secret Maltese Doreen: The bird was never hers."


def test_again_tells_it_what_was_turned_down(server, prep):
    server.answers = [json.dumps(DOREEN), json.dumps(DOREEN | {"name": "Compound Morag"})]
    assert "Compound Morag" in say(prep, "yes", "make it darker").text
    assert "make it darker" in server.last_prompt and "cannot do percentages" in server.last_prompt


@pytest.mark.parametrize(
    "answer", ["Righto!", json.dumps(DOREEN | {"name": "Mick"}), json.dumps(DOREEN | {"name": "Doreen, vinegar 1"})]
)
def test_the_phrasebook_stands_in_for_what_is_unfit(server, prep, answer):
    server.answers = [answer]
    assert "Homing" in prep.say("yes").text


def test_it_answers_and_remembers(server, prep, open_table):
    server.answers = [remark("About two hours, with a break for chips.")]
    before = offer(prep)
    assert prep.say("how long will this take to run?").text == "About two hours, with a break for chips."
    assert offer(prep) == before
    say(open_table(Narrator.AUTO), "prep", "and with five players?")
    said = [message["content"] for message in server.requests[-1]["messages"]]
    assert "how long will this take to run?" in said and any("break for chips" in one for one in said)


def test_its_changes_are_only_offered_and_only_to_the_setup(server, prep):
    server.answers = [remark("Boom.", "Mick fails by 20"), remark("A coward, then.", "change Mick vinegar 0")]
    reply = prep.say("I see Mick as more of a hider")
    assert reply.text.startswith("A coward, then.") and "main Mick piss 10 vinegar 0" in reply.facts["proposal"]
    assert not state_of(prep).cast


def test_do_it_all_uses_it_until_it_fails(server, prep):
    server.answers = [json.dumps(DOREEN), httpx.Response(500)]
    assert prep.say("do it all for me").facts["complete"]
    assert (state_of(prep).antagonist, len(server.requests)) == ("Maltese Doreen", 2)


def test_its_words_stream_in_without_the_json(server, prep):
    pieces = ['{"say": "Two ', 'hours."', ', "moves": []}']
    chunks = [{"choices": [{"index": 0, "delta": {"content": piece}}]} for piece in pieces]
    chunks.append({"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]})
    body = "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks) + "data: [DONE]\n\n"
    server.answers = [httpx.Response(200, text=body, headers={"content-type": "text/event-stream"})]
    prep.watch_the_writing((shown := []).append)
    prep.say("how long will this take to run?")
    assert [words for words in shown if words] == ["Two", "Two hours."]
    assert shown[-1] is None


def test_stopping_it_keeps_the_ruling_and_gives_the_phrasebooks_offer(server, prep):
    asked = threading.Event()

    async def never():
        asked.set()
        await asyncio.Event().wait()

    server.answers = [never]
    reply = prep.submit(Turn("yes", prep.seat))
    assert asked.wait(30) and len(state_of(prep).mains) == 3
    prep.say("stop writing")
    assert "Homing" in reply.result(30).text
