package server

import (
	"net/http"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/store"
)

// consoleStatus is what the frame of every page shows. It reads no row of the ledger, so no damage there can take the stop away.
type consoleStatus struct {
	Waiting int          `json:"waiting"`
	Stops   []store.Stop `json:"stops"`
	Agents  []agentLine  `json:"agents"`
}

type agentLine struct {
	Name     string   `json:"name"`
	Policy   string   `json:"policy"`
	Model    string   `json:"model"`
	Scripted bool     `json:"scripted"`
	Problem  string   `json:"problem,omitempty"`
	Tools    []string `json:"tools"`
	Writes   []string `json:"writes"`
}

func (s *Server) showStatus(r *http.Request, c auth.Caller) (consoleStatus, error) {
	stops, err := s.store.Stops(r.Context(), c.Scope())
	if err != nil {
		return consoleStatus{}, err
	}
	status := consoleStatus{Stops: append([]store.Stop{}, stops...), Agents: []agentLine{}}
	for _, name := range s.scheduler.Agents.Names() {
		if !c.Scope().Has(name) {
			continue
		}
		version, err := s.scheduler.Agents.Current(name)
		if err != nil {
			return status, err
		}
		l := version.Loop
		line := agentLine{name, l.Agent.Digest, l.ModelLabel, view.IsScripted(l.ModelLabel), s.scheduler.Agents.Problem(name), []string{}, []string{}}
		for _, t := range l.Agent.Offered() {
			line.Tools = append(line.Tools, t.Name)
			if t.Tier == agent.Write {
				line.Writes = append(line.Writes, t.Name)
			}
		}
		status.Agents = append(status.Agents, line)
	}
	status.Waiting, err = s.store.CountWaiting(r.Context(), c.Scope())
	return status, err
}
