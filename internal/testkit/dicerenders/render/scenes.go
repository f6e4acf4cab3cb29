package main

// material is what a die is made of, in table.inc's words.
type material struct {
	body, ink string
	// black is true if the body is darker than the pips.
	black bool
}

var (
	black  = material{"Plastic(<0.07, 0.07, 0.08>)", "Paint(<0.95, 0.95, 0.92>)", true}
	gilt   = material{"Plastic(<0.09, 0.08, 0.08>)", "Paint(<0.88, 0.74, 0.36>)", true}
	red    = material{"Plastic(<0.72, 0.08, 0.10>)", "Paint(<0.96, 0.94, 0.92>)", true}
	blue   = material{"Plastic(<0.10, 0.22, 0.62>)", "Paint(<0.96, 0.96, 0.96>)", true}
	green  = material{"Plastic(<0.05, 0.42, 0.22>)", "Paint(<0.95, 0.95, 0.90>)", true}
	white  = material{"Plastic(<0.95, 0.94, 0.90>)", "Paint(<0.06, 0.06, 0.06>)", false}
	yellow = material{"Plastic(<0.96, 0.80, 0.15>)", "Paint(<0.07, 0.06, 0.05>)", false}
	wooden = material{"Timber(<0.88, 0.73, 0.50>, <0.76, 0.58, 0.36>, 0.12)", "Paint(<0.16, 0.10, 0.06>)", false}
)

const (
	pine   = "Timber(<0.80, 0.65, 0.44>, <0.69, 0.52, 0.32>, 0.7)"
	walnut = "Timber(<0.42, 0.27, 0.16>, <0.28, 0.17, 0.10>, 0.6)"
	baize  = "Cloth(<0.14, 0.42, 0.25>)"
	linen  = "Cloth(<0.74, 0.71, 0.64>)"
	velvet = "Cloth(<0.36, 0.09, 0.14>)"
	cream  = "<0.86, 0.83, 0.75>"
	celery = "<0.55, 0.68, 0.62>"
)

// scene describes a still. Its faces and places are drawn from a source seeded by its name.
type scene struct {
	name string
	// count dice are made of the materials in turn.
	count     int
	materials []material
	// pixels is the length of a die's edge in the picture.
	pixels float64
	// tilt is in degrees from straight above.
	tilt   float64
	ground string
	// bowl is the colour of the bowl, if there is one.
	bowl string
	// touching sets every second die against the one before.
	touching bool
	// glint puts the lamp where the top faces mirror it, and lowSun where it throws long, hard shadows.
	glint, lowSun bool
	dark          bool
	// wide is 1280 x 720, in place of 640 x 480.
	wide bool
}

func of(materials ...material) []material { return materials }

var above = []scene{
	{name: "two-black", count: 2, materials: of(black), pixels: 80, ground: pine},
	{name: "two-black-again", count: 2, materials: of(black), pixels: 80, ground: pine},
	{name: "one-white", count: 1, materials: of(white), pixels: 80, ground: baize},
	{name: "three-white", count: 3, materials: of(white), pixels: 70, ground: baize},
	{name: "three-black", count: 3, materials: of(black), pixels: 70, tilt: 8, ground: linen},
	{name: "two-black-one-white", count: 3, materials: of(black, black, white), pixels: 56, tilt: 5, ground: walnut, bowl: celery},
	{name: "wide-two-black", count: 2, materials: of(black), pixels: 72, tilt: 10, ground: walnut, bowl: cream, wide: true},
	{name: "wide-five", count: 5, materials: of(black, white), pixels: 64, tilt: 15, ground: pine, wide: true},
	{name: "black-filling", count: 1, materials: of(black), pixels: 300, tilt: 6, ground: linen},
	{name: "black-small", count: 6, materials: of(black), pixels: 25, tilt: 10, ground: pine},
	{name: "black-touching", count: 4, materials: of(black), pixels: 62, tilt: 12, ground: linen, touching: true},
	{name: "black-glints", count: 3, materials: of(black), pixels: 75, tilt: 18, ground: baize, glint: true},
	{name: "black-shadows", count: 4, materials: of(black), pixels: 55, tilt: 10, ground: pine, lowSun: true},
	{name: "black-on-walnut", count: 2, materials: of(black), pixels: 60, tilt: 20, ground: walnut},
	{name: "black-leaning", count: 5, materials: of(black), pixels: 58, tilt: 30, ground: linen},
	{name: "black-in-bowl", count: 7, materials: of(black), pixels: 42, tilt: 22, ground: pine, bowl: cream, touching: true},
	{name: "black-twenty", count: 20, materials: of(black), pixels: 34, tilt: 6, ground: linen},
	{name: "gilt-on-velvet", count: 2, materials: of(gilt), pixels: 95, tilt: 14, ground: velvet},
	{name: "white-in-bowl", count: 3, materials: of(white), pixels: 52, tilt: 16, ground: walnut, bowl: cream},
	{name: "white-touching", count: 6, materials: of(white), pixels: 50, tilt: 25, ground: walnut, touching: true},
	{name: "white-small", count: 10, materials: of(white), pixels: 27, ground: velvet, lowSun: true},
	{name: "coloured", count: 5, materials: of(red, blue, yellow, green, white), pixels: 60, tilt: 20, ground: linen},
	{name: "coloured-dozen", count: 12, materials: of(red, black, white, blue), pixels: 40, tilt: 12, ground: pine, touching: true},
	{name: "wooden", count: 4, materials: of(wooden), pixels: 68, tilt: 26, ground: baize},
}

var hopeless = []scene{
	{name: "oblique-black", count: 3, materials: of(black), pixels: 75, tilt: 55, ground: pine},
	{name: "oblique-white", count: 4, materials: of(white), pixels: 65, tilt: 55, ground: baize},
	{name: "oblique-coloured", count: 5, materials: of(red, blue, wooden), pixels: 55, tilt: 55, ground: linen, touching: true},
	{name: "dark", count: 2, materials: of(black), pixels: 60, tilt: 10, ground: walnut, dark: true},
	{name: "empty-bowl", pixels: 50, tilt: 10, ground: pine, bowl: cream},
	{name: "empty-cloth", pixels: 60, ground: baize},
}

// filmSet is the background of the films.
var filmSet = scene{name: "bowl", pixels: spritePixels, ground: walnut, bowl: celery, wide: true}
