package store

import (
	"testing"
	"time"
)

func TestSleepIsNoJumpOfTheClock(t *testing.T) {
	before := newClockReading(time.Unix(0, 0))
	for name, c := range map[string]struct{ wall, awake, sinceBoot, want time.Duration }{
		"awake":              {time.Hour, time.Hour, time.Hour, 0},
		"asleep":             {9 * time.Hour, time.Hour, 9 * time.Hour, 0},
		"a slow reading":     {time.Hour - time.Second, time.Hour, time.Hour, 0},
		"asleep, then ahead": {10 * time.Hour, time.Hour, 9 * time.Hour, time.Hour},
		"back":               {-time.Hour, time.Hour, 0, -2 * time.Hour},
	} {
		after := clockReading{wall: before.wall.Add(c.wall), monotonic: before.monotonic.Add(c.awake), sinceBoot: before.sinceBoot + c.sinceBoot}
		if got := after.jumpSince(before); got != c.want {
			t.Errorf("%s: a jump of %v, want %v", name, got, c.want)
		}
	}
}
