package server

import (
	"net/http"

	"github.com/bridle/bridle/internal/server/auth"
)

func (s *Server) routeMetrics() {
	if s.Telemetry == nil {
		return
	}
	s.Telemetry.Attach(s.host)
	handlePlain(s, endpoint{route: "GET /metrics", roles: roles(auth.App, auth.Approver, auth.Metrics), keepsToScope: true},
		func(w http.ResponseWriter, r *http.Request, c auth.Caller) error {
			s.Telemetry.Metrics(c.Scope()).ServeHTTP(w, r)
			return nil
		})
}
