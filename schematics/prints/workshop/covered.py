"""Everything that the printed parts are made from, and what is made.

The boards count by their geometry and not by their bytes, so moving a track leaves the stamp good.
"""

from pathlib import Path

from electronics.layout import Layout
from prints.workshop.design import Design, layout_scad
from prints.workshop.paths import PRINTS
from stamp import Stamp, read_files

_FILES = ("build", "figures.md", "scad/**/*.scad", "stl/*", "pictures/*", "workshop/*.py", "workshop/*.c", "tests/*.py")


def stamp(design: Design, path: Path = PRINTS / "checked.sha256") -> Stamp:
    contents = read_files(PRINTS, _FILES)
    contents["the board's geometry"] = _geometry(design.board)
    contents["the cauldron's geometry"] = _geometry(design.cauldron)
    contents["what the cases are sized from"] = layout_scad(design).encode()
    return Stamp(path, contents)


def _geometry(layout: Layout) -> bytes:
    parts = [
        (
            reference,
            part.library_name,
            part.underneath,
            part.centre,
            part.courtyard,
            sorted((pad.position, pad.size, pad.drill) for pad in part.pads),
        )
        for reference, part in sorted(layout.footprints.items())
    ]
    return repr((layout.thickness, sorted(layout.outline), parts)).encode()
