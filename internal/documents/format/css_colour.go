package format

import (
	"strconv"
	"strings"

	"github.com/bridle/bridle/internal/base/pattern"
)

var colourFunction = pattern.New(`^(rgb|hsl)a?\(\s*([\d.]+)(?:deg)?[ ,]+([\d.]+)%?[ ,]+([\d.]+)%?(?:[ ,/]+([\d.]+)(%?))?\s*\)$`)

// cssColour gives an unknown colour for a picture, a variable and most names.
func cssColour(value string) (c colour, isClear bool) {
	switch value {
	case "transparent":
		return colour{}, true
	case "white", "snow", "ghostwhite":
		return white, false
	case "black":
		return black, false
	}
	if parts := colourFunction().FindStringSubmatch(value); parts != nil {
		alpha, err := strconv.ParseFloat(parts[5], 64)
		isClear = err == nil && (alpha <= 0.05 || (parts[6] == "%" && alpha <= 5))
		switch {
		case err == nil && alpha != 1:
		case parts[1] == "rgb":
			c = colour{true, integer(parts[2], 0, 255), integer(parts[3], 0, 255), integer(parts[4], 0, 255)}
		case parts[4] == "100":
			c = white
		}
		return c, isClear
	}
	digits := strings.TrimPrefix(value, "#")
	if len(digits) == 3 || len(digits) == 4 {
		var doubled []byte
		for _, digit := range []byte(digits) {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	if len(digits) == 8 && digits[6] == '0' {
		return colour{}, true
	}
	if len(digits) == 8 && digits[6:] == "ff" {
		digits = digits[:6]
	}
	return hexColour(digits), false
}
