"""Faults between parts. Each is a mistake that a maker could make in the measurements, a board or a source."""

import tempfile
import unittest
from dataclasses import replace
from pathlib import Path

from prints.tests.solids import DESIGN, made, resized, with_part_moved
from prints.workshop import assembly, bought, checks, covered, mesh, rays
from prints.workshop.bought import Body


def printed(name: str, *settings: str, at: tuple[float, float] = (0, 0)) -> Body:
    return assembly.printed({name: made(name, *settings)}, name, at)


def found(*bodies: Body) -> str:
    return "\n".join(checks.collisions(list(bodies)))


class OverlapTest(unittest.TestCase):
    def test_touching_is_no_overlap_but_a_twentieth_of_a_millimetre_is(self) -> None:
        cube = mesh.block((0, 0), 10, 10, 0, 10)
        for x, y, z in ((1, 0, 0), (0, 1, 0), (0, 0, 1)):
            self.assertIsNone(rays.overlap(cube, mesh.moved(cube, 10 * x, 10 * y, 10 * z), touch=checks.TOUCH))
            self.assertIsNotNone(rays.overlap(cube, mesh.moved(cube, 9.95 * x, 9.95 * y, 9.95 * z), touch=checks.TOUCH))

    def test_finds_one_solid_wholly_inside_another(self) -> None:
        self.assertIsNotNone(rays.overlap(mesh.rod((0, 0), 20, 0, 20), mesh.rod((0, 0), 1, 5, 6), touch=checks.TOUCH))


class CollisionTest(unittest.TestCase):
    def test_finds_a_jack_that_moved(self) -> None:
        wedge = printed("wedge-grenth")
        self.assertEqual(found(wedge, *bought.circuit_board(DESIGN.board, DESIGN.sizes)), "")
        board = bought.circuit_board(with_part_moved(DESIGN.board, "J3", 0.4, 0), DESIGN.sizes)
        self.assertIn("wedge-grenth collides with J3's bushing", found(wedge, *board))

    def test_finds_a_tall_chip(self) -> None:
        board = bought.circuit_board(DESIGN.board, resized(chip_height=9.2).sizes)
        self.assertIn("collides with U1", found(printed("wedge-grenth"), *board))

    def test_finds_blocked_cables(self) -> None:
        board = bought.circuit_board(DESIGN.board, resized(usb_plug_width=15, ribbon_near=9).sizes)
        findings = found(printed("box-tray"), *board)
        self.assertIn("the USB plug", findings)
        self.assertIn("the ribbon", findings)

    def test_finds_a_joint_without_a_pocket(self) -> None:
        board = bought.circuit_board(with_part_moved(DESIGN.cauldron, "Q3", 0, 3), DESIGN.sizes)
        self.assertIn("pot collides with Q3's solder", found(printed("pot"), *board))

    def test_finds_two_printed_parts_in_one_place(self) -> None:
        self.assertIn("pot collides with pot-lid", found(printed("pot"), printed("pot-lid", "lid_radius=53")))

    def test_finds_a_plug_too_long_for_its_cap(self) -> None:
        self.assertIn(
            "a plug", found(printed("cap-dark-lyssa"), bought.plug((0, 0), resized(plug_tail_length=19).sizes))
        )

    def test_refuses_a_part_of_unknown_height(self) -> None:
        odd = replace(DESIGN.board.footprints["C1"], library_name="Capacitor_THT:CP_Radial_D10.0mm")
        with self.assertRaisesRegex(ValueError, "C1: no height"):
            bought.circuit_board(replace(DESIGN.board, footprints={"C1": odd}), DESIGN.sizes)


class PurposeTest(unittest.TestCase):
    def test_finds_a_loose_well(self) -> None:
        self.assertEqual(checks.wells_hold_dice(DESIGN, made("pot")), [])
        self.assertEqual(len(checks.wells_hold_dice(resized(die_size=15.8), made("pot"))), 3 * 4)

    def test_finds_a_die_too_near_its_sensors(self) -> None:
        self.assertIn("down", "".join(checks.wells_hold_dice(resized(sensor_gap=1.2), made("pot"))))

    def test_finds_a_hidden_light(self) -> None:
        self.assertEqual(checks.lights_show(DESIGN, [printed("wedge-grenth")]), [])
        fat_cap = printed("cap-light-grenth", at=(DESIGN.jacks[0][0], DESIGN.jacks[0][1] + 2))
        self.assertEqual(checks.lights_show(DESIGN, [fat_cap]), ["cap-light-grenth hides light 1"])


class StampTest(unittest.TestCase):
    def test_follows_places_and_not_nets(self) -> None:
        path = Path(self.enterContext(tempfile.TemporaryDirectory())) / "checked.sha256"
        covered.stamp(DESIGN, path).write()
        part = DESIGN.board.footprints["C1"]
        rewired = replace(part, pads=tuple(replace(pad, net="other") for pad in part.pads))
        same = replace(DESIGN.board, footprints=DESIGN.board.footprints | {"C1": rewired})
        self.assertEqual(covered.stamp(replace(DESIGN, board=same), path).changed(), [])
        moved = with_part_moved(DESIGN.board, "C1", 0.1, 0)
        self.assertEqual(covered.stamp(replace(DESIGN, board=moved), path).changed(), ["the board's geometry"])
