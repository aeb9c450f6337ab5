package promises

import (
	"flag"
	"fmt"
	"os"
	"testing"
	"testing/synctest"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/test/testkit"
)

var seeds = flag.Int("seeds", 20, "how many random histories to try")

// seedCount is small in the short tests, which the race detector makes ten times slower.
func seedCount() int {
	if testing.Short() {
		return min(*seeds, 4)
	}
	return *seeds
}

func skipSweepIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("the sweep plays its history once for each commit")
	}
}

func loadShop(t *testing.T) *agent.Agent {
	file, err := os.ReadFile("testdata/shop.yaml")
	testkit.Check(t, err)
	return testkit.Load(t, string(file))
}

func TestPromisesHoldInRandomHistories(t *testing.T) {
	shop, seen, ran := loadShop(t), map[string]int{}, 0
	for seed := range seedCount() {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := simulate(t, shop, uint64(seed))
				for range 14 {
					s.randomRound()
				}
				s.windUp()
				s.checkTheEnd(seen)
				ran++
			})
		})
	}
	t.Log(seen)
	for outcome := range outcomes {
		if ran >= 20 && seen[outcome] == 0 {
			t.Errorf("no history had %s, so the histories prove too little", outcome)
		}
	}
}

func TestPromisesHoldAtACrashInEveryCommit(t *testing.T) {
	skipSweepIfShort(t)
	shop := loadShop(t)
	// One turn of an allowed write, an approved one that is refused for now, and an idempotent one whose first answer is lost.
	story := func(t *testing.T, f fault) (struck bool) {
		synctest.Test(t, func(t *testing.T) {
			s := simulate(t, shop, 0)
			s.shop.orders = map[string]*order{"small": {Owner: "ann", Amount: 100}, "large": {Owner: "ann", Amount: 600}}
			s.shop.nextFate = func(tool string, attempt int) fate {
				if tool == "credit" && attempt == 1 {
					return fate{answer: lost, acts: true}
				}
				if tool == "refund" && s.shop.orders["small"].Refunded && attempt == 1 {
					return fate{answer: busy}
				}
				return applied
			}
			s.model.fixed = []model.Call{testkit.Call("get_order", `{"order":"small"}`), testkit.Call("refund", `{"order":"small"}`),
				testkit.Call("refund", `{"order":"large"}`), testkit.Call("credit", `{"points":5}`)}
			d := s.desks[0]
			d.fault = f
			d.start("ann", nil)
			for _, request := range s.openRequests() {
				d.review(request, event.Approve, "")
			}
			for _, run := range s.runs() {
				d.resume(run.ID)
			}
			struck = d.fault.countdown == 0
			s.windUp()
			s.checkTheEnd(map[string]int{})
			if !struck {
				testkit.Equal(t, len(s.oracle.payments()), 3)
			}
		})
		return struck
	}
	for commit, more := 1, true; more; commit++ {
		more = false
		for _, after := range []bool{false, true} {
			t.Run(fmt.Sprintf("commit=%d,after=%t", commit, after), func(t *testing.T) {
				more = story(t, fault{countdown: commit, after: after, fatal: true})
			})
		}
	}
}
