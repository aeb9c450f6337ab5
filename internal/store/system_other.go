//go:build !linux && !darwin

package store

import (
	"syscall"
	"time"
)

// sinceBoot is not needed on Windows, where Go's monotonic clock counts sleep.
func sinceBoot() time.Duration { return 0 }

func limitUnacknowledged(string, string, syscall.RawConn) error { return nil }
