"""The steps that schematics/build and schematics/ci are made of. Each fails if it has anything to report."""

import argparse
import sys
from collections.abc import Callable

from electronics import covered, design
from electronics.paths import SCHEMATICS


def check() -> list[str]:
    """Check the last build's netlists and the layouts, without KiCad."""
    return design.findings(design.read_design())


def build() -> list[str]:
    """Run every check and, if all pass, replace the outputs."""
    # Imported here, as it needs KiCad and the cheap steps must not.
    from electronics import outputs

    made = outputs.make()
    if not made.findings:
        for path, content in made.files.items():
            (SCHEMATICS / path).parent.mkdir(exist_ok=True)
            (SCHEMATICS / path).write_bytes(content)
    return made.findings


def verify() -> list[str]:
    """Run every check, and compare the outputs with what their sources give."""
    from electronics import outputs

    made = outputs.make()
    return made.findings or made.stale()


def changed() -> list[str]:
    """List the files that differ from the stamp."""
    return covered.stamp().changed()


def seal() -> list[str]:
    """Write the stamp."""
    covered.stamp().write()
    return []


def main() -> int:
    steps: dict[str, Callable[[], list[str]]] = {step.__name__: step for step in (check, build, verify, changed, seal)}
    parser = argparse.ArgumentParser(prog="python3 -m electronics", description=__doc__)
    choices = parser.add_subparsers(dest="step", required=True)
    for name, step in steps.items():
        choices.add_parser(name, help=step.__doc__)
    findings = steps[parser.parse_args().step]()
    for finding in findings:
        print(finding)
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
