package ledger

import (
	"bytes"
	"encoding/json"
)

// ErasureType is the type of a row whose body is an Erasure.
const ErasureType = "erased"

// Erasure accounts for earlier bodies that are absent, for as long as its own body is present.
// Other fields may stand beside it in the body.
type Erasure struct {
	Ranges [][2]int64 `json:"erased"` // first and last seq, both included
}

// parseErasure does not decode into the struct, which would also take "Erased", a repeated field or a short range.
func parseErasure(body []byte) (Erasure, bool) {
	in := newDecoder(bytes.NewReader(body))
	if isObject, _ := enter(in, '{'); !isObject {
		return Erasure{}, false
	}
	var found []string
	for in.PeekKind() != '}' {
		name, err := readRaw(in)
		if err != nil {
			return Erasure{}, false
		}
		value, err := readRaw(in)
		if err != nil {
			return Erasure{}, false
		}
		if name == `"erased"` {
			found = append(found, value)
		}
	}
	if len(found) != 1 {
		return Erasure{}, false
	}
	return parseRanges(found[0])
}

func parseRanges(raw string) (Erasure, bool) {
	var ranges [][]json.RawMessage
	if json.Unmarshal([]byte(raw), &ranges) != nil {
		return Erasure{}, false
	}
	var erasure Erasure
	for _, ends := range ranges {
		if len(ends) != 2 {
			return Erasure{}, false
		}
		first, last := integer(string(ends[0])), integer(string(ends[1]))
		if first < 0 || last < first {
			return Erasure{}, false
		}
		erasure.Ranges = append(erasure.Ranges, [2]int64{first, last})
	}
	return erasure, true
}
