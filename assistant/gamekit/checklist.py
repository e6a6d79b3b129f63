"""A setup's checklist in words."""

from collections.abc import Mapping

from assistant.gamekit.game import Wording


def word_checklist(done: Mapping[str, bool], items: Mapping[str, tuple[str, str]], advice: str = "") -> Wording:
    """Each item has what it is, and a sentence that would see to it."""
    lines = [f"  [x] {what}" if done[item] else f'  [ ] {what}, as in "{how}"' for item, (what, how) in items.items()]
    is_complete = all(done.values())
    verdict = (
        "The setup is complete." if is_complete else "The setup is not complete, though you can play all the same."
    )
    return Wording("\n".join([verdict, *lines, advice]).strip(), {"complete": is_complete})
