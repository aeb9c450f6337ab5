package agent

import (
	"cmp"
	"math"
	"slices"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

// Scorecard keeps count of each principal's conduct.
type Scorecard struct {
	Start, Gain, Penalty, LockBelow int
	// Levels are in falling order.
	Levels []Level
}

// Level names the scores from Least up to the next level.
type Level struct {
	Name  string
	Least int
}

// LevelOf names a score. One below every level has the lowest.
func (s *Scorecard) LevelOf(score int) string {
	for _, level := range s.Levels {
		if score >= level.Least {
			return level.Name
		}
	}
	return s.Levels[len(s.Levels)-1].Name
}

func readScorecard(n *yamlfile.Node) *Scorecard {
	if n != nil && n.Kind == exact.Bool {
		n.Failf("scorecard is not a switch; write `scorecard: {}` to keep scores, or leave it out")
		return nil
	}
	if n.Allow("start", "gain", "penalty", "lock_below", "levels") == nil {
		return nil
	}
	s := &Scorecard{Start: n.Get("start").Int(math.MinInt32, 500), Gain: n.Get("gain").Int(0, 15), Penalty: n.Get("penalty").Int(1, 100),
		LockBelow: n.Get("lock_below").Int(math.MinInt32, -100)}
	if s.LockBelow > s.Start {
		n.Failf("everybody would start locked; make lock_below lower than start")
	}
	for _, level := range n.Get("levels").Fields() {
		s.Levels = append(s.Levels, Level{level.Name, level.Int(math.MinInt32, 0)})
	}
	if len(s.Levels) == 0 {
		s.Levels = []Level{{"good", s.Start - s.Penalty}, {"watched", s.Start - 4*s.Penalty}, {"restricted", min(s.LockBelow, s.Start-5*s.Penalty)}}
	}
	slices.SortStableFunc(s.Levels, func(a, b Level) int { return cmp.Compare(b.Least, a.Least) })
	return s
}
