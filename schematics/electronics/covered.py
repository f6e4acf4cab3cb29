"""Everything that the heavy checks of the circuit boards read or write."""

from pathlib import Path

from electronics.paths import CIRCUIT_TABLE, REPOSITORY
from stamp import Stamp, read_files

_FILES = (
    CIRCUIT_TABLE.relative_to(REPOSITORY).as_posix(),
    *(f"schematics/{name}" for name in ("build", "prices.toml", "parts.md", "parts.csv", "figures.md")),
    *(f"schematics/*/{name}" for name in ("[!_]*.kicad_sch", "[!_]*.kicad_pcb", "*.kicad_pro", "*.kicad_dru")),
    "schematics/*/*-lib-table",
    "schematics/board/outputs/*",
    "schematics/cauldron/outputs/*",
    "schematics/library/**/*.kicad_*",
    "schematics/electronics/*.py",
    "schematics/tests/**/*.py",
)


def stamp(repository: Path = REPOSITORY) -> Stamp:
    return Stamp(repository / "schematics" / "checked.sha256", read_files(repository, _FILES))
