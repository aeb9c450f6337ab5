package formats

import (
	"fmt"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestAnUpgradeCountsWhatWasDecidedBefore(t *testing.T) {
	for name, prepare := range map[string]func(*testing.T, *testkit.World){"sqlite": func(*testing.T, *testkit.World) {}, "moved": move, "postgres": load} {
		t.Run(name, func(t *testing.T) {
			w, want := open(t, "testdata/2", store.Options{Now: written})
			prepare(t, w)
			runs, err := w.Store.Runs(t.Context(), store.RunFilter{Verdict: "ask", Rule: "R1", Limit: 100})
			testkit.Check(t, err)
			testkit.Contains(t, fmt.Sprint(runs), want.Runs["waiting"].Get("run").Text)
			tallies, err := w.Store.Tallies(t.Context(), nil, time.UnixMilli(0), time.Hour)
			testkit.Check(t, err)
			testkit.Contains(t, fmt.Sprint(tallies), "ask refund R1 true")
		})
	}
}
