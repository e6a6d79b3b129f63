import asyncio
import threading

from tests.scripts import narrations


def test_waiting_is_shown_and_the_phrasebook_stands_in_when_it_is_stopped(llm_table, server):
    asked, drafts = threading.Event(), []

    async def never():
        asked.set()
        await asyncio.sleep(60)

    server.answers = [never]
    llm_table.watch_the_writing(drafts.append)
    llm_table.say("Nell fails by 5")
    assert asked.wait(20)
    assert llm_table.writing == ""
    assert "Stopped" in llm_table.say("stop").text
    llm_table.finish()
    assert [narration.source for narration in narrations(llm_table)] == ["phrasebook"]
    assert drafts == ["", None]


def test_with_nothing_awaited_stop_is_only_a_word(table):
    assert table.say("stop writing").text == "Nothing is being written."
    assert "Stopped" not in table.say("stop").text
