"""Where the printed parts' inputs and outputs are."""

from electronics.paths import REPOSITORY, SCHEMATICS

PRINTS = SCHEMATICS / "prints"
SCAD = PRINTS / "scad"
LAYOUT_SCAD = SCAD / "generated" / "layout.scad"
MESHES = PRINTS / "stl"
PICTURES = PRINTS / "pictures"
PAGES = REPOSITORY / "companion" / "internal" / "pages"
