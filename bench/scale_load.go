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

// fleet is the servers on one store.
type fleet []*server

// load takes runs, each for a principal of its own and from each server in turn, to the reason given. It returns the
// milliseconds of each.
func (f fleet) load(runs, clients int, reason string) ([]float64, error) {
	latencies := make([]float64, runs)
	var group errgroup.Group
	var failed atomic.Bool
	group.SetLimit(clients)
	for i := 0; i < runs && !failed.Load(); i++ {
		group.Go(func() error {
			began := time.Now()
			run, err := request[struct{ Reason, Detail string }](f[i%len(f)], http.MethodPost, "/v1/agents/bench/runs",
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

func (f fleet) cpu() (total time.Duration, err error) {
	for _, s := range f {
		used, err := s.cpu()
		if err != nil {
			return 0, err
		}
		total += used
	}
	return total, nil
}

func measureLoad(d deployment, size sizes) (rows [][]string, err error) {
	for _, step := range []struct {
		tool  protocol.Tool
		title string
	}{{protocol.Lookup, "a read"}, {protocol.Refund, "a write"}} {
		got, err := measureRuns(d, step.tool, 1, size.clients, size.runs)
		if err != nil {
			return nil, err
		}
		rows = append(rows, []string{step.title, count(size.clients), figure(got.perSecond), figure(percentile(got.latencies, 50)),
			figure(percentile(got.latencies, 99)), figure(got.cpu)})
	}
	return rows, nil
}

// throughput has its times in milliseconds a run.
type throughput struct {
	perSecond, cpu float64
	latencies      []float64
}

// measureRuns loads new servers with runs of one step.
func measureRuns(d deployment, tool protocol.Tool, servers, clients, runs int) (got throughput, err error) {
	var f fleet
	for range servers {
		s, err := d.startServer(tool, requestToMock, clients)
		if err != nil {
			return got, err
		}
		defer s.kill()
		f = append(f, s)
	}
	d.serve(&job{tool: tool, steps: 1, distinct: true})
	if _, err := f.load(2*clients, clients, "answered"); err != nil { // to warm up
		return got, err
	}
	before, err := f.cpu()
	if err != nil {
		return got, err
	}
	j, began := d.serve(&job{tool: tool, steps: 1, distinct: true}), time.Now()
	if got.latencies, err = f.load(runs, clients, "answered"); err != nil {
		return got, err
	}
	got.perSecond = float64(runs) / time.Since(began).Seconds()
	if paid := j.payments.Load(); tool == protocol.Refund && paid != int64(runs) {
		return got, fmt.Errorf("%d payments were made, not %d", paid, runs)
	}
	after, err := f.cpu()
	got.cpu = milliseconds(after-before) / float64(runs)
	return got, errors.Join(err, j.prove(runs))
}
