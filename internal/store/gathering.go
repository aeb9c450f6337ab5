package store

import "time"

const (
	// minGathering is above the time that it takes to get a lock which is free.
	minGathering = 250 * time.Microsecond
	// maxGathering keeps one long wait for the lock, as behind an erasure, from holding up the next commits.
	maxGathering = 25 * time.Millisecond
)

// gathering is a pause between two commits of a server that takes turns at the write lock with others. A commit has only
// the updates that were there when it asked for the lock. So part of the time that it would wait for the lock is better spent
// before it asks: an update that comes then is spared a whole turn. A server that does not wait does not pause.
type gathering struct {
	pause time.Duration
	until time.Time
}

// after takes how long a commit waited for the lock. The pause settles at three quarters of the two together.
func (g *gathering) after(lockWait time.Duration) {
	g.pause = min((g.pause+max(lockWait, 0))*3/4, maxGathering)
	g.until = time.Now().Add(g.pause)
}

func (g *gathering) wait() {
	if left := time.Until(g.until); left > minGathering {
		time.Sleep(left)
	}
}
