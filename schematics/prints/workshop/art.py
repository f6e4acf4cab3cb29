"""The gods' colours and signs, taken from the pages so that the table matches the phones."""

import cmath
import math
import re

from electronics.layout import Point
from prints.workshop.paths import PAGES

_NUMBERS_TAKEN = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "a": 7}
_STEPS_PER_CURVE = 6
_STEPS_PER_RADIAN = 3


def colour(god: str) -> str:
    return _find(rf"\.{god.lower()} {{\s*--god: (#\w+)", "*.css")


def sign(god: str) -> list[list[Point]]:
    """Closed outlines in a square of 24, with y upwards."""
    path = _find(rf'<symbol id="{god.lower()}".*? d="([^"]+)"', "*.templ")
    return [_tidy(outline) for outline in flatten(path)]


def flatten(path: str) -> list[list[complex]]:
    """An SVG path as straight lines. Its arcs must be circular."""
    outlines: list[list[complex]] = []
    here = handle = 0j
    for letter, text in re.findall(r"([A-Za-z])([^A-Za-z]*)", path):
        kind = letter.lower()
        if kind == "z":
            here = outlines[-1][0]
            continue
        numbers = [float(number) for number in re.findall(r"-?(?:\d*\.\d+|\d+)", text)]
        taken = _NUMBERS_TAKEN[kind]
        for first in range(0, len(numbers), taken):
            if kind == "m" and first == 0:
                outlines.append([])
            points, handle = _segment(letter, numbers[first : first + taken], here, handle)
            outlines[-1] += points
            here = points[-1]
    return outlines


def _segment(letter: str, numbers: list[float], here: complex, handle: complex) -> tuple[list[complex], complex]:
    """The points after `here`, and the handle that a smooth curve would go on from."""
    kind = letter.lower()
    origin = here if letter.islower() else 0j
    if kind == "h":
        end = complex(origin.real + numbers[0], here.imag)
    elif kind == "v":
        end = complex(here.real, origin.imag + numbers[0])
    else:
        end = origin + complex(*numbers[-2:])
    if kind == "a":
        return _arc(here, end, numbers[0], large=bool(numbers[3]), forwards=bool(numbers[4])), end
    if kind not in "cs":
        return [end], end
    first = origin + complex(*numbers[:2]) if kind == "c" else 2 * here - handle
    second = origin + complex(*numbers[-4:-2])
    steps = [step / _STEPS_PER_CURVE for step in range(1, _STEPS_PER_CURVE + 1)]
    return [
        (1 - t) ** 3 * here + 3 * (1 - t) ** 2 * t * first + 3 * (1 - t) * t**2 * second + t**3 * end for t in steps
    ], second


def _arc(start: complex, end: complex, radius: float, *, large: bool, forwards: bool) -> list[complex]:
    half_chord = (end - start) / 2
    rise = math.sqrt(max(radius**2 - abs(half_chord) ** 2, 0))
    centre = start + half_chord + (1j if large != forwards else -1j) * rise * half_chord / abs(half_chord)
    turn = cmath.phase((end - centre) / (start - centre)) % math.tau - (0 if forwards else math.tau)
    steps = math.ceil(abs(turn) * _STEPS_PER_RADIAN)
    return [centre + (start - centre) * cmath.rect(1, turn * step / steps) for step in range(1, steps + 1)]


def _tidy(outline: list[complex]) -> list[Point]:
    return list(dict.fromkeys((round(point.real, 2), round(24 - point.imag, 2)) for point in outline))


def _find(pattern: str, files: str) -> str:
    """Searches all the pages' files of one kind, so that rearranging them never calls for a rebuild."""
    found = {match for file in PAGES.rglob(files) for match in re.findall(pattern, file.read_text(encoding="utf-8"))}
    if len(found) != 1:
        raise ValueError(f"the pages' {files} files should have one match for {pattern}, and have {len(found)}")
    return str(found.pop())
