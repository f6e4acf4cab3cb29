"""A stamp is a file of hashes, written when a build passes, so that slow checks are repeated only after a change."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Stamp:
    path: Path
    # Everything that the checks read or write, by name, as it is now.
    covered: dict[str, bytes]

    def write(self) -> None:
        self.path.write_text("".join(f"{line}\n" for line in self._lines()), encoding="utf-8")

    def changed(self) -> list[str]:
        """The names of what was edited, added or removed since the stamp was written."""
        stamped = self.path.read_text(encoding="utf-8").splitlines() if self.path.exists() else []
        return sorted({line.partition("  ")[2] for line in set(stamped) ^ set(self._lines())})

    def _lines(self) -> list[str]:
        return [f"{hashlib.sha256(content).hexdigest()}  {name}" for name, content in sorted(self.covered.items())]


def read_files(root: Path, patterns: Iterable[str]) -> dict[str, bytes]:
    """The files that match any pattern, by their paths from root."""
    return {file.relative_to(root).as_posix(): file.read_bytes() for pattern in patterns for file in root.glob(pattern)}
