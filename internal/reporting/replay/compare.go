package replay

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

type check struct {
	field string
	holds bool
}

func failed(checks ...check) []string {
	var fields []string
	for _, c := range checks {
		if !c.holds {
			fields = append(fields, c.field)
		}
	}
	return fields
}

// inEffect names what differs between two rulings, apart from their words.
func inEffect(a, b event.Ruling) []string {
	return failed(check{"verdict", a.Verdict == b.Verdict}, check{"status", a.Status == b.Status}, check{"rule", a.Rule == b.Rule},
		check{"outcome", a.Outcome == b.Outcome}, check{"args", a.Args.Equal(b.Args)}, check{"who", a.Who == "" || b.Who == "" || a.Who == b.Who})
}

// inAnything names every field that differs between two rulings, as the ledger would hold them.
func inAnything(a, b event.Ruling) []string {
	textA, _ := json.Marshal(a) // A ruling holds nothing that JSON cannot.
	textB, _ := json.Marshal(b)
	if bytes.Equal(textA, textB) {
		return nil
	}
	var storedA, storedB exact.Value
	if storedA.UnmarshalJSON(textA) != nil || storedB.UnmarshalJSON(textB) != nil {
		return []string{"ruling"}
	}
	var fields []string
	for _, name := range slices.Concat(storedA.Names(), storedB.Names()) {
		if !storedA.Get(name).Equal(storedB.Get(name)) && !slices.Contains(fields, name) {
			fields = append(fields, name)
		}
	}
	return fields
}
