package gate_test

import (
	"context"
	"errors"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
	"github.com/bridle/bridle/internal/tool"
)

func TestAWriteInDoubtHoldsItsLockUntilResolved(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		w.Backend.Fails("refund", errLost)
		run := w.Propose("ann", refund("5"), refund("6"))
		testkit.Expect(t, w.Must(w.Resume(t.Context(), run.ID, 0)), "in_doubt: in_doubt waiting")
		testkit.Expect(t, w.Must(w.Cancel(t.Context(), run.ID)), "cancelled: in_doubt cancelled")
		w.Backend.Returns("refund", "{}")
		testkit.Expect(t, w.Propose("ann", refund("8")), "answered: denied/in_doubt")
		testkit.Expect(t, w.Propose("bob", refund("5")), "answered: denied/in_doubt") // the same write
		testkit.Expect(t, w.Propose("bob", refund("8")), "answered: executed")
		testkit.Expect(t, w.Must(w.Resolve(t.Context(), run.Calls[0].ID, true)), "cancelled: executed cancelled")
		_, err := w.Resolve(t.Context(), run.Calls[0].ID, false)
		testkit.Is(t, err, gate.ErrTooLate)
		testkit.Expect(t, w.Propose("ann", refund("7")), "answered: executed")
		testkit.Equal(t, w.Backend.Count("refund"), 3)
	})
}

func TestOnlyAHarmlessFailureIsAToolError(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		w.Backend.Fails("refund", tool.Harmless(errors.New("refused")))
		testkit.Expect(t, w.Propose("ann", refund("5")), "answered: tool_error")
		slowly(w, "refund", time.Minute, "{}")
		testkit.Expect(t, w.Propose("ann", refund("5")), "in_doubt: in_doubt")
		time.Sleep(time.Minute)
	})
}

func TestWhoeverFindsADeadHoldersWriteRecordsItInDoubt(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		doomed := w.Spawn(testkit.CrashWhen(func() bool { return w.Backend.Count("refund") > 0 }))
		run, err := startIn(t, doomed, "ann", refund("5"))()
		testkit.Is(t, err, testkit.ErrCrashed)
		began := time.Now()
		testkit.Expect(t, w.Propose("ann", refund("5")), "answered: denied/in_doubt")
		testkit.Equal(t, time.Since(began) < 10*time.Second, true)
		testkit.Expect(t, w.Fresh(run), "in_doubt: in_doubt")
		testkit.Equal(t, w.Backend.Count("refund"), 1)
	})
}

func TestAResultOutlastsAShortOutageOfTheStore(t *testing.T) {
	for _, recorded := range []bool{false, true} {
		inShop(t, shop, func(t *testing.T, w *testkit.World) {
			failures := 0
			flaky := w.Spawn(store.Options{Commit: func(_ store.Durability, commit func() error) error {
				if w.Backend.Count("refund") == 0 || failures == map[bool]int{false: 30, true: 1}[recorded] {
					return commit()
				}
				if failures++; recorded {
					testkit.Check(t, commit())
				}
				return testkit.ErrCrashed
			}})
			testkit.Expect(t, w.Fresh(w.Must(startIn(t, flaky, "ann", refund("5"))())), "answered: executed")
			testkit.Equal(t, w.Backend.Count("refund"), 1)
		})
	}
}

func TestAKilledWriteCanBeResolvedWithoutAResume(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		run, _ := startIn(t, w.Spawn(testkit.CrashWhen(func() bool { return w.Backend.Count("refund") > 0 })), "ann", refund("5"))()
		testkit.Expect(t, w.Must(w.Resolve(t.Context(), run.Calls[0].ID, false)), "answered: tool_error")
	})
}

func TestADriverThatStalledAfterItsReceiptSendsNothing(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		now := time.Now()
		stalling := w.Spawn(store.Options{Now: func() time.Time { return now }, Commit: func(d store.Durability, commit func() error) error {
			if d == store.Synced {
				now = now.Add(store.LeaseTime)
			}
			return commit()
		}})
		testkit.Expect(t, w.Must(startIn(t, stalling, "ann", refund("5"))()), "answered: tool_error")
		testkit.Equal(t, w.Backend.Count("refund"), 0)
	})
}

func TestTheWaitForALockIsBounded(t *testing.T) {
	inShop(t, refundWith("lock: args.order")+"limits: {lock_wait: 10s}", func(t *testing.T, w *testkit.World) {
		slowly(w, "refund", 25*time.Second, "{}")
		holder := startIn(t, w.Spawn(store.Options{}), "ann", refund("5"))
		synctest.Wait()
		testkit.Expect(t, w.Propose("bob", refund("5")), "answered: denied/lock")
		testkit.Expect(t, w.Propose("ann", refund("6")), "answered: executed")
		testkit.Expect(t, w.Must(holder()), "answered: executed")
	})
}

func TestAnIdempotentWriteIsRetriedWithOneKeyForAnHour(t *testing.T) {
	inShop(t, refundWith("idempotent: true"), func(t *testing.T, w *testkit.World) {
		w.Backend.Fails("refund", errLost)
		run, old := w.Propose("ann", refund("5")), w.Propose("bob", refund("6"))
		testkit.Equal(t, w.Backend.Count("refund"), 6)
		w.Backend.Fails("refund", tool.Harmless(errors.New("refused"))) // which says nothing of the earlier attempts
		testkit.Expect(t, w.Must(w.Resume(t.Context(), run.ID, 0)), "in_doubt: in_doubt")
		w.Backend.Returns("refund", "{}")
		testkit.Expect(t, w.Must(w.Resume(t.Context(), run.ID, 0)), "answered: executed")
		keys := map[string]int{}
		for _, call := range w.Backend.Received("refund") {
			keys[call.IdempotencyKey]++
		}
		testkit.Equal(t, keys[old.Calls[0].ID], 3)
		testkit.Equal(t, len(keys), 2)
		time.Sleep(time.Hour)
		testkit.Expect(t, w.Must(w.Resume(t.Context(), old.ID, 0)), "in_doubt: in_doubt")
	})
}

func TestAnInterruptedResumeSendsNothingAgain(t *testing.T) {
	inShop(t, refundWith("idempotent: true\n    confirm: {tool: read_review, when: result.paid}"), func(t *testing.T, w *testkit.World) {
		w.Backend.Fails("refund", errLost)
		run := w.Propose("ann", refund("5"))
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		w.Backend.On("read_review", func(context.Context, tool.Call) (tool.Result, error) {
			interrupt()
			return tool.Result{}, ctx.Err()
		})
		testkit.Expect(t, w.Must(w.Resume(ctx, run.ID, 0)), "in_doubt: in_doubt")
		testkit.Equal(t, w.Backend.Count("refund"), 3)
	})
}

func TestNotHappenedDoesNotCoverAnAttemptThatEndedLater(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		w.Backend.On("refund", func(context.Context, tool.Call) (tool.Result, error) {
			time.Sleep(time.Second)
			return tool.Result{}, errLost
		})
		sending := startIn(t, w.Spawn(store.Options{}), "ann", refund("5"))
		synctest.Wait()
		call := w.Must(w.Read(t.Context(), latestRun(t, w))).Calls[0].ID
		_, err := w.Resolve(t.Context(), call, false)
		testkit.Is(t, err, gate.ErrTooLate)
		testkit.Expect(t, w.Must(sending()), "in_doubt: in_doubt")
		testkit.Expect(t, w.Must(w.Resolve(t.Context(), call, false)), "answered: tool_error")
	})
}

func TestConfirmSettlesOnlyAsHappened(t *testing.T) {
	inShop(t, refundWith("confirm: {tool: read_review, when: result.paid}"), func(t *testing.T, w *testkit.World) {
		w.Backend.Fails("refund", errLost)
		run := w.Propose("ann", refund("5"))
		for _, result := range []string{`{"paid":false}`, `{"paid":"yes"}`, "null"} {
			w.Backend.Returns("read_review", result)
			testkit.Expect(t, w.Must(w.Resume(t.Context(), run.ID, 0)), "in_doubt: in_doubt")
		}
		w.Backend.Returns("read_review", `{"paid":true}`)
		testkit.Expect(t, w.Must(w.Resume(t.Context(), run.ID, 0)), "answered: executed")
		testkit.Expect(t, w.Propose("ann", refund("6")), "answered: executed")
		testkit.Equal(t, w.Backend.Count("refund"), 2)
	})
}

func TestTheResultOfACancelledRunsWriteIsSyncedBeforeAnybodyIsTold(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		var syncedAt [2]time.Time
		spawn := func(i int) *testkit.Process {
			return w.Spawn(store.Options{Commit: func(d store.Durability, commit func() error) error {
				if d == store.Synced {
					syncedAt[i] = time.Now()
				}
				return commit()
			}})
		}
		slowly(w, "refund", time.Second, "{}")
		ends := time.Now().Add(time.Second)
		driver := startIn(t, spawn(0), "ann", refund("5"))
		synctest.Wait()
		testkit.Expect(t, w.Must(spawn(1).Cancel(t.Context(), latestRun(t, w))), "cancelled: executed")
		testkit.Expect(t, w.Must(driver()), "cancelled: executed")
		testkit.Equal(t, syncedAt[0].Before(ends) || syncedAt[1].Before(ends), false)
	})
}

func TestACrowdAtOneLockIsServedInOrderWithNoGapsAndFewCommits(t *testing.T) {
	inShop(t, shop, func(t *testing.T, w *testkit.World) {
		const crowd = 20
		var commits atomic.Int64 // A lease's heartbeat commits too.
		p := w.Spawn(store.Options{Commit: func(_ store.Durability, commit func() error) error {
			commits.Add(1)
			return commit()
		}})
		slowly(w, "refund", 300*time.Millisecond, "{}")
		began := time.Now() // by synctest's clock
		var waits []func() (*fold.Run, error)
		for i := range crowd {
			waits = append(waits, startIn(t, p, "ann", refund(strconv.Itoa(i+1))))
			time.Sleep(7 * time.Millisecond)
		}
		for i, wait := range waits {
			testkit.Expect(t, w.Must(wait()), "answered: executed")
			testkit.Equal(t, w.Backend.Received("refund")[i].Args.Get("amount").Text, strconv.Itoa(i+1))
		}
		testkit.Equal(t, commits.Load() < 10*crowd, true)
		testkit.Equal(t, time.Since(began), crowd*300*time.Millisecond)
	})
}
