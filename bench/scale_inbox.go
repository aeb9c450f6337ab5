package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/bridle/bridle/bench/contestants/protocol"
)

// The pages are as long as the API's default and as the console's.
const fewApprovals, apiPage = 100, 50

// measureInbox keeps to one server, and fills it with few clients, so that its memory shows the waiting runs and not the load.
func measureInbox(d deployment, size sizes) (rows [][]string, err error) {
	const clients = 32
	s, err := d.startServer(protocol.ReviewedRefund, requestToMock, clients)
	if err != nil {
		return nil, err
	}
	defer s.kill()
	d.serve(&job{tool: protocol.ReviewedRefund, steps: 1, distinct: true})
	waiting := 0
	for _, target := range []int{fewApprovals, size.approvals / 100, size.approvals} {
		if target <= waiting {
			continue
		}
		if _, err := (fleet{s}).load(target-waiting, clients, "approval"); err != nil {
			return nil, err
		}
		waiting = target
		idle, idleErr := s.idleCPU()
		page, pageErr := timed(func() error { return s.approvals(apiPage, waiting) })
		inbox, inboxErr := timed(func() error { // what the console's page asks for
			_, err := request[json.RawMessage](s, http.MethodGet, "/console/api/inbox", "")
			return err
		})
		memory, err := s.memory("VmRSS")
		if err := errors.Join(idleErr, pageErr, inboxErr, err); err != nil {
			return nil, err
		}
		rows = append(rows, []string{count(waiting), figure(memory), figure(idle), figure(page), figure(inbox)})
		progress("%v", rows[len(rows)-1])
	}
	return rows, nil
}

func (s *server) approvals(limit, waiting int) error {
	page, err := request[struct{ Items []json.RawMessage }](s, http.MethodGet, fmt.Sprint("/v1/approvals?limit=", limit), "")
	if err == nil && len(page.Items) != min(limit, waiting) {
		err = fmt.Errorf("a page of %d has %d of the %d requests", limit, len(page.Items), waiting)
	}
	return err
}

// idleCPU is the percentage of a core that the server takes while nobody asks it for anything.
func (s *server) idleCPU() (float64, error) {
	const rest = 2 * time.Second
	before, first := s.cpu()
	time.Sleep(rest)
	after, second := s.cpu()
	return 100 * float64(after-before) / float64(rest), errors.Join(first, second)
}

// timed returns the median of many tries, in milliseconds.
func timed(try func() error) (float64, error) {
	samples := make([]float64, 31)
	for i := range samples {
		began := time.Now()
		if err := try(); err != nil {
			return 0, err
		}
		samples[i] = milliseconds(time.Since(began))
	}
	return percentile(samples, 50), nil
}
