package exact

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

func TestWhatADecoderReadBeforeChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pieces := []string{`{"a":`, `{"a":1,"b":`, `,"a":`, "[", "]", "}", "}", ",", "1.50", `"é\n"`, `"\ud800"`, "\xff", "null", " ",
		`"` + strings.Repeat("long ", 40) + `"`}
	used := new(jsontext.Decoder)
	for range 5000 {
		var text strings.Builder
		for range 1 + random.IntN(5) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		got := fmt.Sprint(decode(used, text.String(), MaxDepth))
		if want := fmt.Sprint(decode(new(jsontext.Decoder), text.String(), MaxDepth)); got != want {
			t.Fatalf("%q: got %s, want %s", text.String(), got, want)
		}
	}
}
