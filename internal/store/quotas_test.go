package store_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

func charged(call string, amount int) event.Body {
	return &event.Decided{Call: call, Ruling: event.Ruling{Status: event.Running,
		Charges: []event.Charge{{Quota: "daily", Per: "ann", Amount: strconv.Itoa(amount)}}}}
}

func failed(call string) event.Body { return &event.Finished{Call: call, Status: event.ToolError} }

func (s *suite) usedAfter(after time.Time) string {
	used, err := s.QuotaUsed(s.t.Context(), "shop", "daily", "ann", after)
	testkit.Check(s.t, err)
	return used.String()
}

func TestAQuotaIsThePlainSumOfItsWindow(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *suite) {
		s.update(add("run_1", shopRun))
		dice := rand.New(rand.NewPCG(1, 2))
		var times []time.Time
		var amounts []int
		for i := range 200 {
			s.now = s.now.Add(time.Duration(dice.IntN(3)) * time.Hour)
			times, amounts = append(times, s.now), append(amounts, dice.IntN(100))
			s.update(add("run_1", charged(strconv.Itoa(i), amounts[i])))
			if back := dice.IntN(i + 1); dice.IntN(3) == 0 {
				s.update(add("run_1", failed(strconv.Itoa(back))))
				amounts[back] = 0
			}
			after, want := s.now.Add(-time.Duration(dice.IntN(i+2))*time.Hour), 0
			for k, amount := range amounts {
				if times[k].After(after) {
					want += amount
				}
			}
			testkit.Equal(t, s.usedAfter(after), strconv.Itoa(want))
		}
	})
}

func TestAClockSetBackHidesNoCharge(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *suite) {
		s.update(add("run_1", shopRun, charged("a", 1)))
		s.now = s.now.Add(-time.Hour)
		s.update(add("run_1", charged("b", 2)))
		testkit.Equal(t, s.usedAfter(s.now.Add(-time.Minute)), "3")
	})
}

func TestAFailureGivesBackOnlyTheLastStartOfACall(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *suite) {
		s.update(add("run_1", shopRun, charged("again", 1), charged("again", 1)))
		s.now = s.now.Add(time.Hour)
		s.update(add("run_1", charged("other", 10), failed("again")))
		testkit.Equal(t, s.usedAfter(time.Time{}), "11")
		testkit.Equal(t, s.usedAfter(s.now.Add(-time.Minute)), "10")
	})
}

// BenchmarkQuotaCheck looks at a window that holds half of one principal's charges.
func BenchmarkQuotaCheck(b *testing.B) {
	for name, location := range databases {
		for _, charges := range []int{100, 100_000} {
			b.Run(fmt.Sprint(name, "/", charges), func(b *testing.B) {
				s := newSuite(b, location(b))
				s.update(add("run_1", shopRun))
				for batch := range 100 {
					s.now = s.now.Add(time.Minute)
					s.update(func(tx *store.Tx) (err error) {
						for i := 0; i < charges/100 && err == nil; i++ {
							err = add("run_1", charged(fmt.Sprint(batch, "_", i), 1))(tx)
						}
						return err
					})
				}
				for b.Loop() {
					s.usedAfter(s.now.Add(-50 * time.Minute))
				}
				testkit.Equal(b, s.usedAfter(s.now.Add(-50*time.Minute)), strconv.Itoa(charges/2))
			})
		}
	}
}
