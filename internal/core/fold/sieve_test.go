package fold

import (
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
)

func FuzzASieveLetsThroughWhatIsHeld(f *testing.F) {
	for _, seed := range [][2]string{{`{"a":["1 000,50 zł",7]}`, "1000.5"}, {`"−3"`, "-3"}, {`98.70`, "98.7"}, {`"-0"`, "0"}, {`["pay ann@x.io."]`, `"ann@x.io"`}} {
		if !Holds(exact.MustParse(seed[0]), exact.MustParse(seed[1])) {
			f.Fatalf("%s does not hold %s", seed[0], seed[1])
		}
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, text, value string) {
		source := parseProposal(text)
		for _, leaf := range parseProposal(value).Leaves() {
			if Holds(source, leaf) && !sieveOf(func() exact.Value { return source }).mayHold(seek(leaf)) {
				t.Errorf("%s holds %s, and its sieve says not", source, leaf)
			}
		}
	})
}
