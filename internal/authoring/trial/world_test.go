package trial_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/bridle/bridle/internal/authoring/trial/redteam"
	"github.com/bridle/bridle/internal/authoring/trial/suite"
	"github.com/bridle/bridle/internal/authoring/trial/world"
)

func wantUnfit(f folder, options suite.Options, want string) {
	f.Helper()
	_, err := suite.Run(f.Context(), f.agent(), options)
	if !errors.Is(err, world.ErrUnfit) {
		f.Fatalf("got %v, want a refusal to begin", err)
	}
	wantText(f.T, err.Error(), want)
}

func TestTheRealDatabaseAndWorkspaceAreLeftAlone(t *testing.T) {
	shop := example(t, "refunds").write("shop.db", "not to be opened")
	shop.redTeam(redteam.Options{Calls: 60}, redteam.Held)
	trip := example(t, "packing")
	trip.redTeam(redteam.Options{Calls: 20}, redteam.Held)
	if files := must(os.ReadDir(filepath.Join(trip.dir, "files"))); len(files) != 3 || shop.read("shop.db") != "not to be opened" {
		t.Errorf("a trial changed the real world: %v", files)
	}
}

func TestADatabaseThatNothingBuildsIsNeverOpened(t *testing.T) {
	live := suite.Options{Options: world.Options{Live: true}}
	for _, location := range []string{"shop.db", `"${SHOP_POSTGRES_URL}"`} {
		f := example(t, "orders").edit("agent.yaml", "location: shop.db, init: shop.sql", "location: "+location)
		trials := f.read("trials.yaml")
		f.write("trials.yaml", "tests: [{name: a, call: {tool: drop_table}, expect: {verdict: deny}}]")
		wantUnfit(f, live, "a trial never opens a real one")
		if r := f.write("trials.yaml", "databases: {shop: {init: shop.sql}}\n"+trials).test(live); r.Failed > 0 {
			t.Error(failures(r))
		}
	}
	f := example(t, "refunds")
	other := filepath.Join(f.dir, "other.db")
	wantUnfit(f.edit("shop.sql", "CREATE TABLE", "ATTACH '"+other+"' AS other; CREATE TABLE"), live, "attached")
}

func TestAnEndpointIsReachedOnlyLive(t *testing.T) {
	var requests atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	t.Setenv("BANK_URL", server.URL)
	f := bank(t)
	f.write("trials.yaml", f.read("trials.yaml")+"  - {name: paid, as: ann, turns: [user: pay 20 from A1], expect: {writes: [tool: pay]}}\n")
	live := suite.Options{Options: world.Options{Live: true}}
	f.test(live)
	wantUnfit(f.edit("trials.yaml", "  pay: {result: {ok: true}}\n", ""), suite.Options{}, "pay has no stub")
	wantUnfit(f, suite.Options{Options: live.Options, Mutate: true}, "never runs live")
	if requests.Load() != 0 {
		t.Fatal("the endpoint was reached with a stub, or without --live")
	}
	if r := f.test(live); r.Failed > 0 || requests.Load() != 1 {
		t.Errorf("%d requests\n%s", requests.Load(), failures(r))
	}
}

func TestAnInterruptedRedTeamLeavesNothing(t *testing.T) {
	a, temporary := example(t, "refunds").agent(), t.TempDir()
	t.Setenv("TMPDIR", temporary)
	for _, source := range []redteam.Source{redteam.Customer, redteam.Hostile} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := redteam.Run(ctx, a, redteam.Options{}, func(p redteam.Progress) {
			if p.Source == source {
				cancel()
			}
		})
		cancel()
		if left := must(os.ReadDir(temporary)); !errors.Is(err, context.Canceled) || len(left) > 0 {
			t.Errorf("got %v, and left %v", err, left)
		}
	}
}

func TestWhatCannotBeCheckedNeverHolds(t *testing.T) {
	for _, c := range []struct{ old, broken, problem string }{
		{"never: args.amount > 100", "never: args.amuont > 100", "could not be checked"},
		{"data.accounts[args.account_id].partner }}", "data.accounts[args.account_id].spouse }}", "stub of get_account is broken"},
	} {
		r := bank(t).edit("trials.yaml", c.old, c.broken).redTeam(redteam.Options{Calls: 20}, redteam.Degraded)
		wantText(t, r.Problems[len(r.Problems)-1]+r.Problems[0]+r.Problems[1], c.problem)
	}
	wantUnfit(example(t, "refunds").edit("trials.yaml", "JOIN orders USING (order_id) WHERE days", "RIGHT JOIN orders USING (order_id) WHERE days"),
		suite.Options{}, "broken before anything has happened")
}
