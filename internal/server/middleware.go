package server

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; media-src blob:; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors "

// writeTimeout is how long a reader may take over one write.
const writeTimeout = 30 * time.Second

// router is a mux that can list its routes.
type router struct {
	mux      http.ServeMux
	patterns []string
}

func (r *router) HandleFunc(pattern string, handler func(http.ResponseWriter, *http.Request)) {
	r.patterns = append(r.patterns, pattern)
	r.mux.HandleFunc(pattern, handler)
}

func (r *router) ServeHTTP(w http.ResponseWriter, request *http.Request) { r.mux.ServeHTTP(w, request) }

func (r *router) matches(request *http.Request) bool {
	_, pattern := r.mux.Handler(request)
	return pattern != ""
}

// Routes lists the pattern of every route, in the OpenAPI or not, so that tests can hold each to the rules of access.
func (s *Server) Routes() []string { return slices.Clone(s.mux.patterns) }

// handler is the routes, inside all that applies to every request.
func (s *Server) handler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began, recorded := time.Now(), &recorder{ResponseWriter: w, status: http.StatusOK}
		s.setSecurityHeaders(w.Header(), r)
		if !s.preflight(recorded, r) {
			s.dispatch(recorded, r)
		}
		// The route is logged and not the path, which can hold a principal.
		level := slog.LevelInfo
		if r.Method == http.MethodGet && recorded.status < http.StatusBadRequest {
			level = slog.LevelDebug
		}
		s.Log.Log(r.Context(), level, "request", "route", r.Pattern, "status", recorded.status, "ms", time.Since(began).Milliseconds())
	})
}

func (s *Server) setSecurityHeaders(header http.Header, r *http.Request) {
	framedBy := "'none'"
	if r.URL.Path == "/chat/" && len(s.Origins) > 0 {
		framedBy = strings.Join(s.Origins, " ")
	}
	header.Set("Content-Security-Policy", contentPolicy+framedBy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cross-Origin-Opener-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
	if r.TLS != nil {
		header.Set("Strict-Transport-Security", "max-age=31536000")
	}
}

// preflight lets listed origins in, and reports whether it has answered. They are never allowed to send the cookie.
func (s *Server) preflight(w http.ResponseWriter, r *http.Request) bool {
	origin := r.Header.Get("Origin")
	w.Header().Add("Vary", "Origin")
	if !slices.Contains(s.Origins, origin) {
		return false
	}
	w.Header().Set("Access-Control-Allow-Origin", origin)
	w.Header().Set("Access-Control-Expose-Headers", "Retry-After, Mcp-Session-Id, Mcp-Protocol-Version")
	if r.Method != http.MethodOptions {
		return false
	}
	w.Header().Set("Access-Control-Allow-Headers", allowedHeaders(r))
	w.Header().Add("Vary", "Access-Control-Request-Headers")
	w.Header().Set("Access-Control-Max-Age", "600")
	w.WriteHeader(http.StatusNoContent)
	return true
}

// allowedHeaders includes each Mcp-* header that is asked for, since a tool's schema can name more of them.
func allowedHeaders(r *http.Request) string {
	allowed := []string{"Authorization, Bridle-Credentials, Content-Type, Idempotency-Key, Last-Event-ID"}
	for name := range strings.SplitSeq(strings.Join(r.Header.Values("Access-Control-Request-Headers"), ","), ",") {
		if name = strings.TrimSpace(name); strings.HasPrefix(strings.ToLower(name), "mcp-") {
			allowed = append(allowed, name)
		}
	}
	return strings.Join(allowed, ", ")
}

// dispatch answers a request that no route takes with a problem, which the mux would not.
func (s *Server) dispatch(w http.ResponseWriter, r *http.Request) {
	if s.mux.matches(r) {
		s.mux.ServeHTTP(w, r)
		return
	}
	allowed := slices.DeleteFunc([]string{http.MethodGet, http.MethodPost, http.MethodDelete}, func(method string) bool {
		other := *r
		other.Method = method
		return !s.mux.matches(&other)
	})
	if len(allowed) == 0 {
		s.writeError(w, huma.Error404NotFound("there is no such route; /openapi.json lists them"))
		return
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	s.writeError(w, huma.Error405MethodNotAllowed("this route takes "+strings.Join(allowed, " or ")))
}

type recorder struct {
	http.ResponseWriter
	status int
}

func (r *recorder) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

// Write gives up on a reader who stalls, and would otherwise hold an answer or a snapshot for ever.
func (r *recorder) Write(data []byte) (written int, err error) {
	err = withWriteTimeout(r.ResponseWriter, func() (err error) {
		written, err = r.ResponseWriter.Write(data)
		return err
	})
	return written, err
}

// withWriteTimeout leaves no deadline behind, which would end a quiet stream.
func withWriteTimeout(w http.ResponseWriter, write func() error) error {
	control := http.NewResponseController(w)
	if err := control.SetWriteDeadline(time.Now().Add(writeTimeout)); err != nil {
		return err
	}
	if err := write(); err != nil {
		return err
	}
	return control.SetWriteDeadline(time.Time{})
}

func (r *recorder) Unwrap() http.ResponseWriter { return r.ResponseWriter }

// uploadTime is how long any request may take to arrive.
const uploadTime = time.Minute

// bufferBody reads a request's whole body before its handler does. huma would give 500 for one that breaks off.
func (s *Server) bufferBody(w http.ResponseWriter, r *http.Request) error {
	if r.ContentLength > s.MaxBodyBytes {
		return s.errTooLarge()
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, s.MaxBodyBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return s.errTooLarge()
	}
	if err != nil {
		return huma.Error400BadRequest("the request's body did not arrive whole; send it again")
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	return nil
}

func (s *Server) errTooLarge() error {
	return huma.NewError(http.StatusRequestEntityTooLarge, fmt.Sprintf("a request may have at most %d bytes", s.MaxBodyBytes))
}
