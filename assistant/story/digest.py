"""The story as an LLM is told it, within a fixed budget however long the game."""

from collections.abc import Iterable
from typing import Any

from assistant.story import threads
from assistant.story.brief import Brief, clipped
from assistant.story.memory import Memory, Scene

# In characters.
_THIS_SCENE, _ONE_LINE, _EARLIER_SCENES, _THREADS = 2600, 900, 1100, 700


def of(brief: Brief) -> dict[str, Any]:
    callback = brief.callback and clipped(threads.describe(brief.callback.thread))
    return story_so_far(brief.memory) | {
        "callback": callback,
        "doing": clipped(brief.said or brief.doing),
        "rejected": clipped(brief.steer.rejected, 500),
    }


def story_so_far(memory: Memory) -> dict[str, Any]:
    """For prompts/story.jinja."""
    # Who is hurt or held matters most, and what comes last is cut last.
    by_weight = sorted(memory.threads, key=lambda one: one.thread.kind in ("held", "injury", "loose"))
    return {
        "earlier": _latest((_in_brief(scene) for scene in (*memory.earlier, *memory.set_aside)), _EARLIER_SCENES),
        "threads": _latest((clipped(threads.describe(one.thread), 160) for one in by_weight), _THREADS),
        "place": clipped(memory.scene.heading),
        "present": memory.scene.cast[-8:],
        "scene": _latest((clipped(line, _ONE_LINE) for line in memory.scene.lines), _THIS_SCENE),
    }


def _in_brief(scene: Scene) -> str:
    what = " ".join(scene.deeds[-3:]) or "".join(scene.lines[-1:])
    return clipped(f"At {scene.place}: {what}" if scene.place else what)


def _latest(lines: Iterable[str], budget: int) -> list[str]:
    kept: list[str] = []
    for line in reversed(list(lines)):
        budget -= len(line) + 5  # and its bullet and quotes
        if budget < 0:
            break
        kept.append(line)
    return kept[::-1]
