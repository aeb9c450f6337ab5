package store_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestAStoreIsWritableOnlyWhileCommitsSucceed(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *suite) {
		var failure error
		flaky := s.open(store.Options{Commit: func(_ store.Durability, commit func() error) error {
			if failure != nil {
				return failure
			}
			return commit()
		}})
		testkit.Check(t, flaky.CheckWritable(t.Context()))
		failure = errors.New("disk full")
		testkit.Is(t, flaky.Update(store.Synced, add("run_1", shopRun)), failure)
		testkit.Is(t, flaky.CheckWritable(t.Context()), failure)
		testkit.Is(t, flaky.CheckWritable(t.Context()), failure)
		failure = nil
		testkit.Check(t, flaky.CheckWritable(t.Context()))
		testkit.Equal(t, s.verifiedRows(), 0)
	})
}

func TestChecksShareOneCommitASecondAndDoNotWaitForAStuckOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		commits, delay := 0, time.Duration(0)
		s := newSuite(t, databases["sqlite"](t)).open(store.Options{Commit: func(_ store.Durability, commit func() error) error {
			commits++
			time.Sleep(delay)
			return commit()
		}})
		for range 30 {
			testkit.Check(t, s.CheckWritable(t.Context()))
			time.Sleep(100 * time.Millisecond)
		}
		testkit.Equal(t, commits, 3)
		delay = time.Hour
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		testkit.Is(t, s.CheckWritable(ctx), context.DeadlineExceeded)
		testkit.Check(t, s.CheckWritable(t.Context()))
		testkit.Equal(t, commits, 4)
	})
}
