package store

import (
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

func sinceBoot() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &now) // Here it counts sleep, which Go's monotonic clock does not.
	return time.Duration(now.Nano())
}

func limitUnacknowledged(string, string, syscall.RawConn) error { return nil }
