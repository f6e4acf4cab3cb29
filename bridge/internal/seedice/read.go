package seedice

import "image"

// Read finds the dice in a picture.
func Read(image.Image) Reading { return Reading{Doubt: NoDice} }
