//go:build linux

package torture

import (
	"errors"
	"math/rand/v2"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/bridle/bridle/internal/store"
)

// fault is something that goes wrong. begin waits until it has its victims, and the rest happens beside the load.
type fault struct {
	name  string
	begin func(*rand.Rand) (rest func())
}

func upTo(random *rand.Rand, most time.Duration) time.Duration {
	return time.Duration(random.Int64N(int64(most)))
}

// onServer harms whichever server has been healthy for longest.
func (w *world) onServer(harm func(*server)) func() {
	s := <-w.healthy
	return func() {
		harm(s)
		w.healthy <- s
	}
}

func (w *world) kill(random *rand.Rand) func() {
	delay := upTo(random, 200*time.Millisecond)
	return w.onServer(func(s *server) {
		time.Sleep(delay)
		s.kill()
		s.start()
	})
}

func (w *world) freeze(random *rand.Rand) func() {
	length := store.LeaseTime + upTo(random, 2*time.Second)
	return w.onServer(func(s *server) {
		s.signal(syscall.SIGSTOP)
		time.Sleep(length)
		s.signal(syscall.SIGCONT)
	})
}

func (w *world) timeOut(random *rand.Rand) func() {
	late := random.IntN(2) == 0
	return func() { w.shop.stall(late) }
}

// restart keeps one server from other harm, to hear what it says while the database is down.
func (w *world) restart(database *cluster, mode syscall.Signal) func(*rand.Rand) func() {
	return func(random *rand.Rand) func() {
		length := upTo(random, 300*time.Millisecond)
		database.restarting.Lock()
		return w.onServer(func(witness *server) {
			defer database.restarting.Unlock()
			database.stop(mode)
			for _, r := range []request{{route: "GET /healthz"}, {route: "GET /v1/runs"}, startRun(refund{}, false, new(run))} {
				if err := witness.ask(r, patience); !errors.Is(err, errUnavailable) {
					w.t.Errorf("with the database down, %s gave %v and not 503", r.route, err)
				}
			}
			time.Sleep(length)
			if err := database.start(); err != nil {
				w.t.Error(err)
			}
		})
	}
}

// fillDisk lets the server write no file past some size, adds to the load until it is refused, and frees the disk.
func (w *world) fillDisk(random *rand.Rand) func() {
	room, length := random.Uint64N(2<<20), upTo(random, 500*time.Millisecond)
	return w.onServer(func(s *server) {
		var usual unix.Rlimit
		pid := s.process.Process.Pid
		err := unix.Prlimit(pid, unix.RLIMIT_FSIZE, nil, &usual)
		if err == nil {
			err = unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: room, Max: usual.Max}, nil)
		}
		if err != nil {
			w.t.Error(err)
		}
		w.until("a full disk to give 503", func() error {
			var answer run
			r := w.shop.request(&order{Amount: 1})
			err := s.ask(startRun(r, false, &answer), patience)
			if errors.Is(err, errUnavailable) {
				return nil
			} else if err != nil {
				return err
			}
			w.accept(r, answer)
			return errors.New("runs are still accepted")
		})
		time.Sleep(length)
		if err := unix.Prlimit(pid, unix.RLIMIT_FSIZE, &usual, nil); err != nil {
			w.t.Error(err)
		}
	})
}
