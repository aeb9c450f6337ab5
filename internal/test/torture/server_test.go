//go:build linux

package torture

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

// server is one `bridle serve`, through all its restarts. Only the fault that has taken it touches its process.
type server struct {
	*world
	process *exec.Cmd
	// ended is closed when the process has gone, and lastWords is then the end of its log.
	ended     chan struct{}
	lastWords []string
	// address is nil while it is down, when its port may be somebody else's.
	address atomic.Pointer[string]
}

func (w *world) bridle(args ...string) *exec.Cmd {
	cmd := exec.Command(w.binary, args...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = w.dir, w.env, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

// command runs bridle to its end, and returns what it printed.
func (w *world) command(args ...string) string {
	var complaint bytes.Buffer
	cmd := w.bridle(args...)
	cmd.Stderr = &complaint
	output, err := cmd.Output()
	if err != nil {
		w.t.Fatalf("bridle %v: %v: %.2000s%s", args, err, output, &complaint)
	}
	return strings.TrimSpace(string(output))
}

// start tries again as a supervisor would, since a server does not start while its database is down.
func (s *server) start() {
	s.until("a server to start", func() error {
		process := s.bridle("serve", "agent.yaml", "--listen", "127.0.0.1:0")
		log, err := process.StderrPipe()
		if err == nil {
			err = process.Start()
		}
		if err != nil {
			return err
		}
		listening := make(chan struct{})
		s.process, s.ended, s.lastWords = process, make(chan struct{}), nil
		go s.watch(log, listening)
		select {
		case <-listening:
			return nil
		case <-s.ended:
			return errors.New(strings.Join(s.lastWords, "\n"))
		case <-time.After(patience):
			s.kill()
			return errors.New("it neither listened nor ended")
		}
	})
}

func (s *server) watch(log io.Reader, listening chan<- struct{}) {
	defer close(s.ended)
	for lines := bufio.NewScanner(log); lines.Scan(); {
		var line struct{ Msg, Address, Error string }
		if json.Unmarshal(lines.Bytes(), &line) == nil && line.Msg == "listening" {
			s.address.Store(&line.Address)
			close(listening)
		}
		if strings.Contains(line.Error, "internal error") {
			s.t.Errorf("a server panicked: %s", lines.Text())
		}
		if line.Msg != "run stopped" && line.Msg != "request" {
			s.lastWords = append(s.lastWords[max(0, len(s.lastWords)-30):], lines.Text())
		}
	}
	if err := s.process.Wait(); s.address.Swap(nil) != nil {
		s.t.Errorf("a server ended by itself: %v", err)
	}
}

func (s *server) signal(signal syscall.Signal) {
	if err := s.process.Process.Signal(signal); err != nil {
		s.t.Errorf("cannot send %v: %v", signal, err)
	}
}

func (s *server) kill() {
	s.address.Store(nil)
	if s.process != nil {
		_ = s.process.Process.Kill() // If it had ended by itself, watch has said so.
		<-s.ended
	}
}

func (s *server) close() {
	if s.kill(); s.t.Failed() {
		s.t.Logf("the end of a server's log:\n%s", strings.Join(s.lastWords, "\n"))
	}
}

// request is one to the API. Its answer is decoded into answer, unless that is nil.
type request struct {
	route, body, idempotencyKey string
	answer                      any
}

var (
	errUnavailable = errors.New("503")
	errDecided     = errors.New("409")
	client         = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 32}}
)

// ask fails the test on any status that a broken store or a busy server does not excuse.
func (s *server) ask(r request, timeout time.Duration) error {
	address := s.address.Load()
	if address == nil {
		return errors.New("the server is down")
	}
	ctx, cancel := context.WithTimeout(s.t.Context(), timeout)
	defer cancel()
	method, path, _ := strings.Cut(r.route, " ")
	outgoing, err := http.NewRequestWithContext(ctx, method, *address+path, strings.NewReader(r.body))
	if err != nil {
		return err
	}
	outgoing.Header = http.Header{"Authorization": {"Bearer " + s.key}, "Content-Type": {"application/json"}}
	if r.idempotencyKey != "" {
		outgoing.Header.Set("Idempotency-Key", r.idempotencyKey)
	}
	response, err := client.Do(outgoing)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	switch status := response.StatusCode; {
	case err != nil || (status < 300 && r.answer == nil):
		return err
	case status < 300:
		return json.Unmarshal(body, r.answer)
	case status == http.StatusServiceUnavailable:
		s.count("answer: 503")
		return errUnavailable
	case status == http.StatusConflict:
		return errDecided
	case status != http.StatusTooManyRequests:
		s.t.Errorf("%s gave %s: %s", r.route, response.Status, body)
	}
	return fmt.Errorf("%s gave %s", r.route, response.Status)
}
