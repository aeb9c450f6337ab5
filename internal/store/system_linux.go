package store

import (
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

func sinceBoot() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_BOOTTIME, &now) // Without it, sleep is taken for a jump of the clock.
	return time.Duration(now.Nano())
}

// limitUnacknowledged ends a connection whose data goes unacknowledged, which Linux would go on sending for 15 minutes.
func limitUnacknowledged(_, _ string, socket syscall.RawConn) error {
	return socket.Control(func(fd uintptr) {
		_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, int(maxSilence.Milliseconds())) // A Unix socket has none.
	})
}
