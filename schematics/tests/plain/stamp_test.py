"""Any change to what the heavy checks read makes them run again."""

import shutil
import tempfile
import unittest
from pathlib import Path

from electronics import covered
from electronics.paths import CIRCUIT_TABLE, REPOSITORY, SCHEMATICS


class StampTest(unittest.TestCase):
    def setUp(self):
        self.copy = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(SCHEMATICS, self.copy / "schematics", ignore=shutil.ignore_patterns(".*", "prints", "guide"))
        shutil.copytree(CIRCUIT_TABLE.parent, self.copy / CIRCUIT_TABLE.parent.relative_to(REPOSITORY))
        covered.stamp(self.copy).write()

    def test_edits(self):
        for name in (
            "internal/circuit/circuit.toml",
            "schematics/board/domain.kicad_sch",
            "schematics/board/board.kicad_pro",
            "schematics/board/outputs/gerbers.zip",
            "schematics/cauldron/cauldron.kicad_pcb",
            "schematics/electronics/spice.py",
            "schematics/library/Pegwarden.kicad_sym",
        ):
            with self.subTest(name):
                covered.stamp(self.copy).write()
                self.assertEqual(covered.stamp(self.copy).changed(), [])
                (self.copy / name).write_text("edited")
                self.assertEqual(covered.stamp(self.copy).changed(), [name])

    def test_a_file_added_and_one_removed(self):
        (self.copy / "schematics/board/domain.kicad_sch").rename(self.copy / "schematics/board/wedge.kicad_sch")
        self.assertEqual(len(covered.stamp(self.copy).changed()), 2)

    def test_no_stamp(self):
        (self.copy / "schematics/checked.sha256").unlink()
        self.assertIn("internal/circuit/circuit.toml", covered.stamp(self.copy).changed())
