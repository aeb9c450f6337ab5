package server

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/server/scheduler"
	"github.com/bridle/bridle/internal/store"
)

// statusClientLeft is only ever logged.
const statusClientLeft = 499

var statuses = []struct {
	cause  error
	status int
}{
	{auth.ErrUnknown, http.StatusUnauthorized},
	{gate.ErrNotYours, http.StatusForbidden},
	{store.ErrNotFound, http.StatusNotFound},
	{gate.ErrTooLate, http.StatusConflict},
	{runtime.ErrElsewhere, http.StatusConflict},
	{runtime.ErrOtherSetup, http.StatusConflict},
	{gate.ErrNothingToTell, http.StatusUnprocessableEntity},
	{runtime.ErrBadEdit, http.StatusUnprocessableEntity},
	{loop.ErrWrongConversation, http.StatusUnprocessableEntity},
	{credential.ErrBadTokens, http.StatusUnprocessableEntity},
	{scheduler.ErrNoModel, http.StatusUnprocessableEntity},
	{scheduler.ErrBusy, http.StatusTooManyRequests},
	{scheduler.ErrDraining, http.StatusServiceUnavailable},
	{scheduler.ErrStoreSilent, http.StatusServiceUnavailable},
	{context.Canceled, statusClientLeft},
}

// problem turns an error into an RFC 9457 answer. The words of one that was not expected go to the log alone.
func (s *Server) problem(err error) error {
	if _, isProblem := errors.AsType[huma.StatusError](err); isProblem {
		return err
	}
	if errors.Is(err, store.ErrKeyReused) {
		return huma.Error422UnprocessableEntity(store.ErrKeyReused.Error())
	}
	for _, known := range statuses {
		if !errors.Is(err, known.cause) {
			continue
		}
		if known.status == http.StatusTooManyRequests || known.status == http.StatusServiceUnavailable {
			return huma.ErrorWithHeaders(huma.NewError(known.status, err.Error()), http.Header{"Retry-After": {"1"}})
		}
		return huma.NewError(known.status, err.Error())
	}
	s.Log.Error("a request failed", "error", err)
	return huma.Error503ServiceUnavailable("the store could not be used; the server's log says why")
}

// withoutRequestValues keeps huma from repeating a body that it refuses, which may hold tokens, in an error that a client will log.
func withoutRequestValues(_ huma.Context, _ string, answer any) (any, error) {
	if problem, isProblem := answer.(*huma.ErrorModel); isProblem {
		for _, detail := range problem.Errors {
			detail.Value = nil
		}
	}
	return answer, nil
}

// writeError writes an error from outside a huma handler.
func (s *Server) writeError(w http.ResponseWriter, err error) {
	err = s.problem(err)
	problem, _ := errors.AsType[huma.StatusError](err)
	if with, ok := errors.AsType[huma.HeadersError](err); ok {
		maps.Copy(w.Header(), with.GetHeaders())
	}
	if problem.GetStatus() == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(problem.GetStatus())
	_ = json.NewEncoder(w).Encode(problem) // If the client has gone there is nobody to tell.
}
