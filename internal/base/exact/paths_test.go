package exact_test

import (
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
)

func FuzzSplit(f *testing.F) {
	f.Add(`{"items":[{"cost":1,"name":"a"},[{"cost":{"x":2}}]],"cost":3}`, "items[].cost")
	f.Add(`{"a":{"b":{"c":"d"}}}`, "a.*.c")
	f.Fuzz(func(t *testing.T, text, path string) {
		v, err := exact.Parse(text)
		if err != nil {
			return
		}
		before := v.String()
		rest, taken := v.Split([]string{path})
		if _, again := rest.Split([]string{path}); len(again) > 0 {
			t.Errorf("%q is still in %s", path, rest)
		}
		if v.String() != before || len(rest.Leaves())+len(exact.NewArray(taken...).Leaves()) != len(v.Leaves()) {
			t.Errorf("%s became %s, and was split into %s and %v", before, v, rest, taken)
		}
	})
}
