package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/bridle/bridle/bench/contestants/protocol"
)

// load takes runs, each for a principal of its own, to the reason given. It returns the milliseconds of each.
func (s *server) load(runs, clients int, reason string) ([]float64, error) {
	latencies := make([]float64, runs)
	var group errgroup.Group
	var failed atomic.Bool
	group.SetLimit(clients)
	for i := 0; i < runs && !failed.Load(); i++ {
		group.Go(func() error {
			began := time.Now()
			run, err := request[struct{ Reason, Detail string }](s, http.MethodPost, "/v1/agents/bench/runs",
				fmt.Sprintf(`{"message": %q, "principal": %q, "wait": true}`, protocol.Message, rand.Text()))
			latencies[i] = milliseconds(time.Since(began))
			if err == nil && run.Reason != reason {
				err = fmt.Errorf("a run came to %q, not %q: %s", run.Reason, reason, run.Detail)
			}
			if err != nil {
				failed.Store(true)
			}
			return err
		})
	}
	return latencies, group.Wait()
}

func measureLoad(d deployment, size sizes) ([][]string, error) {
	reads, err := loadRow(d, size, protocol.Lookup, "a read", 0)
	if err != nil {
		return nil, err
	}
	writes, err := loadRow(d, size, protocol.Refund, "a write", size.runs)
	return [][]string{reads, writes}, err
}

func loadRow(d deployment, size sizes, tool protocol.Tool, title string, payments int) ([]string, error) {
	s, err := d.startServer(tool, size.clients)
	if err != nil {
		return nil, err
	}
	defer s.kill()
	d.serve(&job{tool: tool, steps: 1})
	if _, err := s.load(size.clients, size.clients, "answered"); err != nil { // to warm up
		return nil, err
	}
	before, err := s.cpu()
	if err != nil {
		return nil, err
	}
	j, began := d.serve(&job{tool: tool, steps: 1}), time.Now()
	latencies, err := s.load(size.runs, size.clients, "answered")
	if err != nil {
		return nil, err
	}
	runs, took := float64(size.runs), time.Since(began)
	if paid := j.payments.Load(); paid != int64(payments) {
		return nil, fmt.Errorf("%d payments were made, not %d", paid, payments)
	}
	after, err := s.cpu()
	return []string{title, count(size.clients), figure(runs / took.Seconds()), figure(percentile(latencies, 50)),
		figure(percentile(latencies, 99)), figure(milliseconds(after-before) / runs)}, errors.Join(err, j.prove(size.runs))
}
