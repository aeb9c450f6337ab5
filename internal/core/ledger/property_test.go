package ledger

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"testing"

	"pgregory.net/rapid"
)

type editedExport struct{ original, edited string }

var editedExports = rapid.Custom(func(t *rapid.T) editedExport {
	chain := newMemory()
	for _, body := range rapid.SliceOfN(rapid.String(), 0, 4).Draw(t, "bodies") {
		chain.seal("event", body)
	}
	if len(chain.entries) > 0 && rapid.Bool().Draw(t, "erase") {
		chain.drop(0).seal(ErasureType, `{"erased":[[0,0]]}`)
	}
	file := chain.sign("operator").export()
	// rapid favours small numbers; the multiplier spreads them over the file.
	start := int(rapid.Uint32().Draw(t, "start") * 2654435761 % uint32(len(file)))
	end := min(len(file), start+rapid.IntRange(0, 2).Draw(t, "removed"))
	inserted := rapid.StringMatching(`[0-9a-fA-F"\\ ,:\[\]{}u.é-]{0,2}`).Draw(t, "inserted")
	return editedExport{file, file[:start] + inserted + file[end:]}
})

func sameJSON(a, b string) bool {
	var first, second any
	return json.Unmarshal([]byte(a), &first) == nil && json.Unmarshal([]byte(b), &second) == nil && reflect.DeepEqual(first, second)
}

func TestAnyChangeOfContentIsCaught(t *testing.T) {
	for seed := range 1000 {
		c := editedExports.Example(seed)
		if got := goVerdict(t, c.original, Pins{}); got.Exit != 0 {
			t.Fatalf("seed %d: %s\n%s", seed, got.Stdout, c.original)
		}
		if goVerdict(t, c.edited, Pins{}).Exit == 0 && !sameJSON(c.original, c.edited) {
			t.Fatalf("seed %d: this change verifies:\n%s\n%s", seed, c.original, c.edited)
		}
	}
}

func TestScriptsAgreeOnRandomChanges(t *testing.T) {
	var cases []tampering
	for seed := range 100 {
		file := editedExports.Example(seed).edited
		cases = append(cases, tampering{name: fmt.Sprint("seed ", seed), file: file, anyCause: !json.Valid([]byte(file))})
	}
	scriptsAgreeWithGo(t, cases)
}

// Whatever verifies must hold the very entries that were signed.
func FuzzVerify(f *testing.F) {
	chain := sample().add(ErasureType, `{"erased":[[1,1]]}`)
	f.Add(chain.export())
	f.Add(reformatted(chain.export(), func(map[string]any) {}))
	f.Add(sample().add(ErasureType, `{"erased":[[1,1]]}`).drop(1).export())
	f.Fuzz(func(t *testing.T, file string) {
		report, err := verifyText(file, Pins{})
		if err != nil {
			if fault := new(Broken); !errors.As(err, &fault) {
				t.Fatalf("not a *Broken: %v", err)
			}
			return
		}
		entries := entriesOf(t, must(readText(file)))
		if report.Key != chain.header.Key || len(entries) != len(chain.entries) {
			t.Fatalf("another chain verifies: %v", report)
		}
		for seq, entry := range entries {
			erased := seq == 1 && entry.Body == nil && entry.Row == chain.entries[1].Row
			if !erased && !reflect.DeepEqual(entry, chain.entries[seq]) {
				t.Fatalf("a changed entry verifies: %+v", entry)
			}
		}
	})
}
