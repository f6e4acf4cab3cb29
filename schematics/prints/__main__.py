"""Usage: python3 -m prints build | verify | changed | seal. It fails if it has anything to report."""

import sys

from prints.workshop import covered
from prints.workshop.design import read_design


def run(step: str) -> list[str]:
    design = read_design()
    if step == "changed":
        return covered.stamp(design).changed()
    if step == "seal":
        covered.stamp(design).write()
        return []
    if step not in ("build", "verify"):
        return [__doc__]
    # The two steps above must work before NumPy and Pillow are installed.
    from prints.workshop import outputs

    return outputs.build(design) if step == "build" else outputs.verify(design)


if __name__ == "__main__":
    sys.exit("\n".join(run(" ".join(sys.argv[1:]))) or None)
