package plane

import "math"

// Abs is math.Abs for the levels of a picture. It has no branch, because it is called for every pixel.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
