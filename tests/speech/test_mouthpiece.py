"""A phone whose button is held, with real sound."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from assistant.errors import UserError
from assistant.language.questions import Question
from assistant.library import Narrator
from assistant.table.mouthpiece import Mouthpiece
from assistant.table.seats import Seat, Turn, Voice
from tests.speech.sounds import CAST, scene


@pytest.fixture
def speak(table, model):
    mouthpiece, seats = Mouthpiece(table, model), {}

    def into_the_phone_of(who, *parts, since=None):
        seat = seats.setdefault(who, Seat(gm=False, character=who))
        voice = Voice("phone", table.view().row if since is None else since)
        return mouthpiece.hear(scene(*parts), Turn("", seat, voice=voice))

    return into_the_phone_of


def test_each_phone_knows_who_is_speaking(table, speak):
    since = table.view().row
    replies = [speak(who, "fail by seven", since=since) for who in ("Nora", "Big Stanley")]
    assert [reply.facts["who"] for reply in replies] == ["Nora", "Big Stanley"]
    assert table.view().summary["pile"] == 14


def test_what_is_no_move_is_kept_as_prose(speak):
    reply = speak("Nora", "put the kettle on")
    assert reply.facts["kept"]
    assert reply.said.endswith(" the kettle on.")


def test_a_sentence_that_the_room_heard_too_is_ruled_once(table, ear, play, speak):
    since = table.view().row
    play(ear, "fail by seven")
    speak("Nora", "fail by seven", since=since)
    assert (table.view().summary["pile"], table.view().last_move.facts["who"]) == (7, "Nora")


def test_a_phone_that_waits_for_the_llm_holds_up_no_other(server, open_table, model):
    asked = threading.Event()

    async def never():
        asked.set()
        await asyncio.sleep(60)

    server.answers = [never]
    table = open_table(Narrator.AUTO, cast=CAST)
    mouthpiece = Mouthpiece(table, model)

    def speak(who, said):
        return mouthpiece.hear(scene(said), Turn("", Seat(gm=False, character=who), voice=Voice("phone", 0)))

    with ThreadPoolExecutor() as phones:
        ladder = phones.submit(speak, "Nora", "ladder")
        assert asked.wait(20)
        assert speak("Big Stanley", "fail by seven").outcome == "ruled"
        assert not ladder.done()
        table.say("stop writing")
        assert "rungs" in ladder.result().facts


def test_silence_is_explained(speak):
    with pytest.raises(UserError, match="Nothing was heard"):
        speak("Nora", 1.0)


def test_an_offer_that_is_sent_again_is_made_once(table):
    turn, question = Turn("fail by nine", Seat(), request="held"), Question("Fail by nine?")
    assert table.ask(turn, question) == table.ask(turn, question)
