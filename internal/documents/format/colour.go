package format

import (
	"encoding/hex"
)

// minFontSize is the smallest text that is meant to be read, in points.
const minFontSize = 2

// colour is unknown when it is zero, as that of a picture is.
type colour struct {
	isKnown          bool
	red, green, blue int
}

var (
	white = colour{true, 255, 255, 255}
	black = colour{isKnown: true}
)

// hexColour reads RRGGBB.
func hexColour(text string) colour {
	rgb, err := hex.DecodeString(text)
	if err != nil || len(rgb) != 3 {
		return colour{}
	}
	return colour{true, int(rgb[0]), int(rgb[1]), int(rgb[2])}
}

// blendsInto reports whether the eye would miss text of this colour on a background.
func (c colour) blendsInto(background colour) bool {
	const tolerance = 12
	isNear := func(a, b int) bool { return max(a-b, b-a) <= tolerance }
	return c.isKnown && background.isKnown && isNear(c.red, background.red) && isNear(c.green, background.green) && isNear(c.blue, background.blue)
}
