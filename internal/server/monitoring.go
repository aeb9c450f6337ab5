package server

import (
	"context"
	"net/http"
	"time"

	"github.com/bridle/bridle/internal/server/auth"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/server/scheduler"
)

const (
	healthReadTimeout = 2 * time.Second
	// healthWriteTimeout is longer than a frozen server can keep the write lock, so that the others stay healthy.
	healthWriteTimeout = 5 * time.Second
)

type health struct {
	Status string `json:"status" enum:"ok"`
}

func (s *Server) routeHealth() {
	huma.Register(s.api, huma.Operation{Method: http.MethodGet, Path: "/healthz", OperationID: "health",
		Summary: "Say whether the server can take runs", Errors: []int{http.StatusServiceUnavailable}},
		func(ctx context.Context, _ *struct{}) (*reply[health], error) {
			if err := s.checkHealth(ctx); err != nil {
				return nil, s.problem(err)
			}
			return ok(health{"ok"}), nil
		})
}

func (s *Server) checkHealth(ctx context.Context) error {
	if s.isDraining() {
		return scheduler.ErrDraining
	}
	if err := s.scheduler.StoreError(); err != nil {
		return err
	}
	reading, cancel := context.WithTimeout(ctx, healthReadTimeout)
	defer cancel()
	if _, err := s.store.LastSeq(reading); err != nil {
		return err
	}
	writing, cancel := context.WithTimeout(ctx, healthWriteTimeout)
	defer cancel()
	return s.store.CheckWritable(writing)
}

func (s *Server) routeMetrics() {
	if s.Telemetry == nil {
		return
	}
	s.Telemetry.Attach(s.scheduler)
	handlePlain(s, endpoint{route: "GET /metrics", roles: roles(auth.App, auth.Approver, auth.Metrics), keepsToScope: true},
		func(w http.ResponseWriter, r *http.Request, c auth.Caller) error {
			s.Telemetry.Metrics(c.Scope()).ServeHTTP(w, r)
			return nil
		})
}
