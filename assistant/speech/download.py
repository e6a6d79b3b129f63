"""Fetching a model once, with a progress bar and a checksum."""

import logging
from dataclasses import dataclass
from pathlib import Path

from assistant import settings
from assistant.errors import UserError


@dataclass(frozen=True)
class Download:
    url: str
    sha256: str

    @property
    def path(self) -> Path:
        return settings.home() / "models" / self.url.rpartition("/")[2]

    def fetch(self, remedy: str) -> Path:
        """The file, downloaded unless a sound copy is already there. A zip is unpacked beside itself."""
        import pooch  # slow to import, and needed on the first run only

        pooch.get_logger().setLevel(logging.WARNING)
        unpack = pooch.Unzip(extract_dir=".") if self.path.suffix == ".zip" else None
        try:
            pooch.retrieve(self.url, self.sha256, self.path.name, self.path.parent, unpack, progressbar=True)
        except OSError as error:
            cause = type(error).__name__
            raise UserError(f"Could not download {self.url} ({cause}). Check the network, or {remedy}") from error
        except ValueError as error:
            raise UserError(
                f"{self.url} did not match its checksum and was discarded. Try again, or {remedy}"
            ) from error
        return self.path
