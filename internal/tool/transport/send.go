package transport

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptrace"
	"time"

	"github.com/bridle/bridle/internal/base/credential"
)

// ErrNoToken marks a request that was not sent for want of a token.
var ErrNoToken = errors.New("could not be signed in to")

// Sender sends one request.
type Sender struct {
	Write bool
	// Auth, if set, gives the Authorization header.
	Auth *credential.Source
	// SendBy, if set, is the last moment at which a request that has waited for a token may leave.
	SendBy time.Time
	// MayHaveActed hears true before the request's first byte is written, and false again once that attempt is plainly refused.
	MayHaveActed func(bool)
}

// Send tries once more after a 401 if it can get another token, since a token can be revoked before it expires.
func (s Sender) Send(request *http.Request) (*http.Response, error) {
	if s.Auth == nil {
		return s.roundTrip(request, "")
	}
	header, err := s.authorization(request, !s.isLate()) // If it is late already, the token is not why.
	if err != nil {
		return nil, err
	}
	refused, err := s.roundTrip(request, header)
	if err != nil || refused.StatusCode != http.StatusUnauthorized {
		return refused, err
	}
	again, canRepeat := rewound(request)
	if isRenewable := s.Auth.Discard(header); !isRenewable || !canRepeat {
		return refused, nil
	}
	s.MayHaveActed(false)
	renewed, err := s.authorization(request, true)
	if err == nil && renewed == header {
		return refused, nil
	}
	_ = refused.Body.Close() // Nothing in it is wanted.
	if err != nil {
		return nil, err
	}
	return s.roundTrip(again, renewed)
}

func (s Sender) isLate() bool { return !s.SendBy.IsZero() && time.Now().After(s.SendBy) }

func (s Sender) authorization(request *http.Request, mustBeOnTime bool) (string, error) {
	header, err := s.Auth.Header(request.Context())
	switch {
	case request.Context().Err() != nil:
		return "", fmt.Errorf("%w: the token server did not answer in time", ErrNoToken)
	case err != nil:
		return "", fmt.Errorf("%w: %w", ErrNoToken, err)
	case mustBeOnTime && s.isLate():
		return "", fmt.Errorf("%w: the token came too long after the decision", ErrNoToken)
	}
	return header, nil
}

func (s Sender) roundTrip(request *http.Request, authorization string) (*http.Response, error) {
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { s.MayHaveActed(true) }}
	request = request.Clone(httptrace.WithClientTrace(request.Context(), trace))
	if authorization != "" {
		request.Header.Set("Authorization", authorization)
	}
	return For(s.Write).RoundTrip(request)
}

// rewound returns the request with its body as it was before it was sent.
func rewound(request *http.Request) (*http.Request, bool) {
	if request.GetBody == nil {
		return request, request.Body == nil
	}
	body, err := request.GetBody()
	again := request.Clone(request.Context())
	again.Body = body
	return again, err == nil
}
