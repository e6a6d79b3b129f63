"""Games that earlier releases saved. Add a pair of files for each new format, and never change those that are here.

Each .json is what `export --format json` gave at the time, and each .toml what `--format cast` gave.
"""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from assistant import library
from assistant.export import Format, export


def holds(now, then):
    """Later versions may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("saved", sorted(Path(__file__).parent.glob("*.game")), ids=lambda path: path.stem)
def test_a_saved_game_opens_whole(saved, tmp_path):
    story, cast = (saved.with_suffix(suffix).read_text(encoding="utf-8") for suffix in (".json", ".toml"))
    with library.open_table(Path(shutil.copy(saved, tmp_path))) as table:
        assert holds(json.loads(export(table.view(), Format.JSON)), json.loads(story))
        assert holds(tomllib.loads(export(table.view(), Format.CAST).decode()), tomllib.loads(cast))
        assert table.view().tone.keep_out == ("spiders",)
        assert table.say("redo").outcome == "ruled"
    library.create(tmp_path / "recast", cast=cast.encode())
