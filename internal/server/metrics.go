package server

import (
	"net/http"

	"github.com/bridle/bridle/internal/access"
)

func (s *Server) routeMetrics() {
	if s.Telemetry == nil {
		return
	}
	s.Telemetry.Attach(s.host)
	handlePlain(s, endpoint{route: "GET /metrics", roles: roles(access.App, access.Approver, access.Metrics), keepsToScope: true},
		func(w http.ResponseWriter, r *http.Request, c access.Caller) error {
			s.Telemetry.Metrics(c.Scope()).ServeHTTP(w, r)
			return nil
		})
}
