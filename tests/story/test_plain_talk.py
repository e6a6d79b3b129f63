import json
from threading import Event

import pytest

from tests.scripts import play

BOSS = "secondary Big Pam, dog-track owner, vinegar 16"


def moves(*sentences):
    return json.dumps({"moves": sentences})


def test_a_wish_is_shown_before_it_applies(server, llm_table):
    server.answers = [f"```json\n{moves(BOSS, 'link Pam to Nell: is godmother to')}\n```"]
    reply = llm_table.say("ask for a woman who runs a dog track")
    assert BOSS in reply.text
    assert "Big Pam" not in reply.state["cast"]
    assert "Swiss" not in server.last_prompt
    play(llm_table, "yes | Pam.vinegar=16\nundo |\nyes | talk")
    assert "Big Pam" not in llm_table.view().state.cast


@pytest.mark.parametrize(
    "answer", ["Righto!", '{"moves": []}', moves("undo"), moves("take over Maureen"), moves("pile is 90")]
)
def test_what_pydantic_or_the_rules_reject_is_never_offered(server, llm_table, answer):
    server.answers = [answer]
    play(llm_table, "ask for the moon | unclear\nyes | talk")


def test_talk_never_reaches_the_llm(server, llm_table):
    llm_table.say("pass the crisps")
    llm_table.open_with("prep")
    assert llm_table.say("ask him what he wants", spoken=True).outcome == "talk"
    assert server.requests == []


def test_several_moves_are_one_step_whatever_becomes_of_their_people(server, llm_table):
    server.answers = [moves("roll call Slab: waving", "Nell fails by 3", "rename Nell to Eleanor", "remove Slab")]
    play(llm_table, "ask for changes |\nyes | pile=3\nmake that 5 | refused\ntell it: So it went. |\nundo | pile=0")


def test_a_rejected_draft_is_quoted_to_the_llm_alone(server, llm_table):
    server.answers = [moves("twist the vicar did it")]
    llm_table.say("ask for a twist")
    assert server.last_prompt.count("the vicar did it") == 1
    assert not any("vicar" in output.text for output in llm_table.outputs)


def test_a_missed_move_is_put_to_the_llm_and_its_reading_needs_a_yes(server, llm_table):
    server.answers = [moves("Nell fails by 6")]
    is_asked = Event()
    llm_table.listeners.append(lambda output: 'Did you mean "Nell fails by 6"?' in output.text and is_asked.set())
    assert llm_table.say("Nell gives it six out of twenty for effort").outcome == "talk"
    assert is_asked.wait(30)
    assert llm_table.view().state.pile == 0
    play(llm_table, "yes | pile=6")
