"""One narration from the server at OPENAI_BASE_URL. A tiny model may write something unfit, but it must answer."""

import json
import os
import subprocess
import sys
import tempfile

with tempfile.TemporaryDirectory() as home:
    done = subprocess.run(
        ["collision", "play", "--json", "--narrator", "llm"],
        input="main Nell piss 3 vinegar 7\nfail by seven stealing the car\n",
        env={**os.environ, "COLLISION_HOME": home, "COLLISION_LLM_SECONDS": "120"},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
narration = json.loads(done.stdout.splitlines()[-1])
print(narration, done.stderr)
if narration["source"] != "llm" and "no help: its answer" not in done.stderr:
    sys.exit("The server gave no answer.")
