"""A setup's checklist in words."""

from collections.abc import Mapping

from assistant.gamekit.game import Wording


def word_checklist(done: Mapping[str, bool], items: Mapping[str, tuple[str, str]], when_complete: str = "") -> Wording:
    """Each item has what it is, and a sentence that would see to it."""
    lines = [f"  [x] {what}" if done[item] else f'  [ ] {what}, as in "{how}"' for item, (what, how) in items.items()]
    if all(done.values()):
        return Wording("\n".join(["The setup is complete.", *lines, when_complete]).strip(), {"complete": True})
    return Wording(
        "\n".join(["The setup is not complete, though you can play all the same.", *lines]), {"complete": False}
    )
