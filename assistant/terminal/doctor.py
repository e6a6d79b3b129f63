"""Checking the microphone, the speech model and the narrator, and saying how to mend each."""

import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.console import Console
from rich.text import Text

from assistant import library, narrator_trial
from assistant.errors import UserError
from assistant.language.words import tidy
from assistant.llm import settings as llm_settings
from assistant.table.service import Table

if TYPE_CHECKING:  # each check imports its own, so that a missing package is one more fault to report
    from assistant.speech.model import SpeechModel
    from assistant.speech.soundcheck import SoundCheck

_PHRASE = "undo that"  # a sentence of every game, and one that the table can least do without


class Examination:
    def __init__(self, game: Path | None, device: str) -> None:
        self._game, self._device = game or library.last_game(), device
        self._console = Console(highlight=False)
        self._is_healthy = True
        self._model: SpeechModel | None = None
        self._microphone_works = False

    def run(self) -> bool:
        """Whether all is well. One fault does not stop the other checks."""
        self._check("Speech model", self._check_the_model)
        self._check("Microphone", self._check_the_microphone)
        self._check("Your voice and the cast", self._check_the_cast)
        self._check("Narrator", self._check_the_narrator)
        return self._is_healthy

    def _check(self, title: str, check: Callable[[], None]) -> None:
        self._console.print(Text(title, "bold"))
        try:
            check()
        except UserError as error:
            self._fault(str(error))

    def _check_the_model(self) -> None:
        from assistant.speech.model import SpeechModel, model_folder

        folder = model_folder()
        self._model = SpeechModel(folder)
        self._well(f"Loaded from {folder}")

    def _check_the_microphone(self) -> None:
        from assistant.speech import devices
        from assistant.speech.microphone import Microphone
        from assistant.speech.soundcheck import room_fault

        for device in devices.input_devices():
            self._note(f"{device.name} ({device.rate:g} Hz)")
        with closing(Microphone(self._device, self._fault)) as microphone:
            if fault := room_fault(microphone):
                raise UserError(fault)
        self._microphone_works = True
        self._well(f'Sound is coming from "{devices.choose_input(self._device).name}".')

    def _check_the_cast(self) -> None:
        if not self._model:
            self._note("Not checked: it needs the speech model.")
            return
        from assistant.speech.microphone import Microphone
        from assistant.speech.recogniser import Recogniser
        from assistant.speech.soundcheck import SoundCheck

        with self._table() as table:
            recogniser = Recogniser(self._model, table.language, table.view().cast)
            if hard := recogniser.lexicon.hard_names:
                self._note(f"Heard through words that sound alike: {', '.join(map(str.capitalize, hard))}")
            if self._microphone_works and sys.stdin.isatty():
                with closing(Microphone(self._device, self._fault)) as microphone:
                    self._have_them_speak(SoundCheck(microphone, recogniser), table)
            else:
                self._note("Your voice was not checked: that needs a microphone, and you at the terminal.")

    def _have_them_speak(self, check: "SoundCheck", table: Table[Any]) -> None:
        self._note(f'Say "{_PHRASE}".')
        if not (utterance := check.next_utterance()):
            raise UserError("Nothing was heard. Turn the input up, or choose another microphone with --device.")
        if fault := check.phrase_fault(utterance, _PHRASE):
            self._fault(fault)
        else:
            self._well("Heard.")
        for name in table.view().cast.roster["cast"]:
            self._note(f'Say "{name}".')
            if not (utterance := check.next_utterance()):
                raise UserError("Nothing was heard, so the rest of the cast was not checked.")
            if fault := check.name_fault(utterance, name):
                self._fault(f'{fault} At the table, type "alias {name}: " and an everyday word to call them by.')
            else:
                self._well("Heard.")

    def _check_the_narrator(self) -> None:
        if not (llm := llm_settings.configured()):
            self._well('The phrasebook narrates. For an LLM, run "collision narrator".')
            return
        trial = narrator_trial.try_out(llm)
        self._well(f"The LLM {tidy(llm.model)} narrated in {trial.seconds:.0f} of its {llm.deadline_s:g} seconds:")
        self._note(trial.narration)

    @contextmanager
    def _table(self) -> Iterator[Table[Any]]:
        """The game, or an empty one if there is none yet."""
        with tempfile.TemporaryDirectory() as scratch:
            if not (path := self._game):
                library.create(path := Path(scratch, "empty"))
            with library.open_table(path, library.Narrator.OFF, dry_run=True) as table:
                yield table

    def _well(self, text: str) -> None:
        self._console.print(Text.assemble(("  ✓ ", "green"), text), soft_wrap=True)

    def _note(self, text: str) -> None:
        self._console.print(Text(f"    {text}"), soft_wrap=True)

    def _fault(self, text: str) -> None:
        self._is_healthy = False
        self._console.print(Text.assemble(("  ✗ ", "red"), text), soft_wrap=True)
