package main

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"

	"github.com/bridle/bridle/bench/contestants/protocol"
)

const (
	earlyTurn, lateTurn = 50, 500
	// turnsMeasured are on each side of those turns. The system counts CPU in hundredths of a second.
	turnsMeasured = 40
	openStreams   = 1000
)

// measureGrowth compares the cost of the same work with little and with much beside it.
func measureGrowth(d deployment, size sizes) ([][]string, error) {
	early, late, err := callCosts(d)
	if err != nil {
		return nil, err
	}
	quiet, watched, err := streamCosts(d, size)
	row := func(title string, few, many float64) []string {
		return []string{title, figure(few), figure(many), ratio(many, few)}
	}
	return [][]string{row("A call at turn 50, and at turn 500", early, late), row("A run with no event streams open, and with 1,000", quiet, watched)}, err
}

// cpuOf is the server's milliseconds for each of so many things that work does.
func (s *server) cpuOf(things int, work func() error) (float64, error) {
	before, err := s.cpu()
	if err != nil {
		return 0, err
	}
	if err := work(); err != nil {
		return 0, err
	}
	after, err := s.cpu()
	return milliseconds(after-before) / float64(things), err
}

// callCosts goes through one conversation of reads, each with an argument and a result of 1 KB.
func callCosts(d deployment) (early, late float64, err error) {
	s, err := d.startServer(protocol.Lookup, requestToMock, 2)
	if err != nil {
		return 0, 0, err
	}
	defer s.kill()
	d.serve(&job{result: "[" + strings.Repeat(`{"id":17,"text":"Seventeen blue pens, ordered on 3 May and not yet sent to you."},`, 12) + "0]"})
	turn, thread := 0, rand.Text()
	callUntil := func(last int) error {
		for ; turn < last; turn++ {
			call, err := request[struct{ Status string }](s, http.MethodPost, "/v1/agents/bench/calls",
				fmt.Sprintf(`{"tool": %q, "args": {"item": %d}, "thread": %q}`, protocol.Lookup, turn+1, thread))
			if err != nil || call.Status != "executed" {
				return cmp.Or(err, fmt.Errorf("a call was %s", call.Status))
			}
		}
		return nil
	}
	costAround := func(middle int) (float64, error) {
		if err := callUntil(middle - turnsMeasured); err != nil {
			return 0, err
		}
		return s.cpuOf(2*turnsMeasured, func() error { return callUntil(middle + turnsMeasured) })
	}
	if early, err = costAround(earlyTurn); err != nil {
		return 0, 0, err
	}
	late, err = costAround(lateTurn)
	return early, late, err
}

// streamCosts takes runs one at a time, before and after streams are opened on a run whose backend does not answer.
func streamCosts(d deployment, size sizes) (quiet, watched float64, err error) {
	s, err := d.startServer(protocol.Refund, requestToMock, 4)
	if err != nil {
		return 0, 0, err
	}
	defer s.kill()
	paying, done := make(chan struct{}), make(chan struct{})
	defer close(done)
	d.serve(&job{tool: protocol.Refund, steps: 1, paying: func() { close(paying); <-done }})
	slow, err := request[struct{ Run string }](s, http.MethodPost, "/v1/agents/bench/runs", `{"message": "Slowly."}`)
	if err != nil {
		return 0, 0, err
	}
	<-paying
	j := &job{tool: protocol.Refund, steps: 1, distinct: true}
	j.requests.Store(1) // Item 1 is the slow run's.
	d.serve(j)
	runs := min(size.runs, 300)
	load := func() error {
		_, err := fleet{s}.load(runs, 1, "answered")
		return err
	}
	if quiet, err = s.cpuOf(runs, load); err != nil {
		return 0, 0, err
	}
	for range openStreams {
		stream, err := s.send(http.MethodGet, "/v1/runs/"+slow.Run+"/events", "")
		if err != nil {
			return 0, 0, err
		}
		defer stream.Body.Close()
	}
	if watched, err = s.cpuOf(runs, load); err != nil {
		return 0, 0, err
	}
	still, err := request[struct{ State string }](s, http.MethodGet, "/v1/runs/"+slow.Run, "")
	if err == nil && still.State != "running" {
		err = fmt.Errorf("the slow run is %s, so its streams ended too soon", still.State)
	}
	return quiet, watched, err
}
