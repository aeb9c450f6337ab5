// Package endpoint carries requests to a model server: pacing, time-outs, event streams, retries, and errors that are safe to show.
package endpoint

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"net/http"
	"net/url"
	"time"

	"golang.org/x/time/rate"

	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
)

const (
	defaultTimeout = 2 * time.Minute
	// maxResponseBytes fits 128,000 tokens streamed one to an event.
	maxResponseBytes = 64 << 20
	maxErrorBytes    = 1 << 20
	// usageGrace is the wait for what trails a whole reply, and closeGrace for the end of the body,
	// without which the connection cannot be used again.
	usageGrace = 2 * time.Second
	closeGrace = 100 * time.Millisecond
)

// pool keeps enough idle connections for many runs at once; Go's default is two to a host.
var pool = &http.Transport{
	Proxy:               http.ProxyFromEnvironment,
	ForceAttemptHTTP2:   true,
	MaxIdleConnsPerHost: 256,
	// A request that fits is sent in one write, and needs no buffer of its own.
	WriteBufferSize: 64 << 10,
	IdleConnTimeout: 90 * time.Second,
	// A stalled request must not be retried on the same dead connection.
	HTTP2: &http.HTTP2Config{SendPingTimeout: 30 * time.Second},
}

// Endpoint is one URL that answers requests for replies.
type Endpoint struct {
	url       string
	header    http.Header
	transport http.RoundTripper
	timeout   time.Duration
	limiter   *rate.Limiter
	secrets   []string
	origin    string
	model     string
	auth      *credential.Source
	keyless   bool
}

// New returns the endpoint at address. The configured headers override the client's own.
func New(config model.Config, address *url.URL, own map[string]string) *Endpoint {
	header := http.Header{"Content-Type": {"application/json"}, "User-Agent": {"bridle"}}
	// An empty key is not sent. It lets the transport send a request again at once on finding
	// that the server had closed an idle connection, as llama-server often has.
	header["Idempotency-Key"] = nil
	if password, ok := address.User.Password(); ok {
		(&http.Request{Header: header}).SetBasicAuth(address.User.Username(), password)
	}
	for _, headers := range []map[string]string{own, config.Headers} {
		for name, value := range headers {
			header.Set(name, value)
		}
	}
	server := address.Scheme + "://" + address.Host + address.Path
	origin := sha256.Sum256([]byte(server + " " + config.Name))
	return &Endpoint{
		url:       address.String(),
		header:    header,
		transport: cmp.Or[http.RoundTripper](config.Transport, pool),
		timeout:   cmp.Or(config.Timeout, defaultTimeout),
		limiter:   sharedLimiter(server, config.Rate),
		secrets:   secrets(config, address),
		model:     config.Name,
		auth:      config.Auth,
		keyless:   config.APIKey == "" && config.Auth == nil && len(config.Headers) == 0 && address.User == nil,
		origin:    hex.EncodeToString(origin[:6]),
	}
}

// Bearer returns the headers that carry a key, which may be empty.
func Bearer(key string) map[string]string {
	if key == "" {
		return map[string]string{}
	}
	return map[string]string{"Authorization": "Bearer " + key}
}

// Origin tags state that may go back only to this server and model. It names neither.
func (e *Endpoint) Origin() string { return e.origin }

// Progress says how much of a reply has arrived.
type Progress int

// The stages of a reply.
const (
	Partial Progress = iota
	// Whole is a reply that can be used, though its usage may still follow.
	Whole
	// Ended is a stream that has nothing more to say.
	Ended
)

// Receiver takes each event of a response. A plain JSON body comes as one event.
// It returns a *Failure for an error that the server reports, and any other error for data that it cannot read.
type Receiver func(Event) (Progress, error)

// Post sends one request. It returns nil once a whole reply has been received, and otherwise
// the context's error, a *Failure or a *model.Fault.
func (e *Endpoint) Post(ctx context.Context, request model.Request, body rawjson.Object, receive Receiver) error {
	if err := e.pace(ctx, request); err != nil {
		return err
	}
	return e.authorized(ctx, http.MethodPost, body.JSON(), receive)
}

// Get is Post for a look-up, which has no body and is not paced.
func (e *Endpoint) Get(ctx context.Context, receive Receiver) error {
	return e.authorized(ctx, http.MethodGet, nil, receive)
}

// authorized sends a request once more if its token is refused: a token can be revoked before it expires.
func (e *Endpoint) authorized(ctx context.Context, method string, body []byte, receive Receiver) error {
	if e.auth == nil {
		return e.watched(ctx, method, e.header, body, receive)
	}
	for renewed := false; ; renewed = true {
		value, err := e.auth.Header(ctx)
		if refusal, ok := errors.AsType[*credential.Error](err); ok {
			return &model.Fault{Cause: refusal.Cause, Remedy: "check model.auth", Transient: refusal.Transient}
		}
		if err != nil {
			return err
		}
		header := e.header.Clone()
		header.Set("Authorization", value)
		err = e.watched(ctx, method, header, body, receive)
		failure, ok := errors.AsType[*Failure](err)
		if !ok || !failure.unauthorized || renewed {
			return err
		}
		if renewable := e.auth.Discard(value); !renewable {
			return err
		}
	}
}

// watched gives up on a server that falls silent, and makes errors safe to show.
func (e *Endpoint) watched(ctx context.Context, method string, header http.Header, body []byte, receive Receiver) error {
	watched, cancel := context.WithCancel(ctx)
	defer cancel()
	watchdog := time.AfterFunc(e.timeout, cancel)
	defer watchdog.Stop()

	request, err := http.NewRequestWithContext(watched, method, e.url, bytes.NewReader(body))
	if err != nil {
		return transportFault(err)
	}
	request.Header, request.Host = header, cmp.Or(header.Get("Host"), request.Host)
	err = e.exchange(request, watchdog, receive)
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if failure, ok := errors.AsType[*Failure](err); ok {
		failure.Message, failure.model, failure.keyless = e.redact(failure.Message), e.model, e.keyless
		return failure
	}
	if watched.Err() != nil {
		return &model.Fault{
			Cause:     "the model server was silent for " + e.timeout.String(),
			Remedy:    "raise model.timeout if the model is that slow",
			Transient: true,
		}
	}
	return transportFault(err)
}

func (e *Endpoint) exchange(request *http.Request, watchdog *time.Timer, receive Receiver) error {
	// A bare round trip follows no redirect, so the key goes nowhere else.
	response, err := e.transport.RoundTrip(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode/100 != 2 {
		// The status is enough to act on, so a body that breaks off is no further error.
		data, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBytes))
		return newFailure(response.StatusCode, response.Header, data)
	}
	reader := bufio.NewReaderSize(http.MaxBytesReader(nil, response.Body, maxResponseBytes), 1024)
	err = e.read(reader, watchdog, receive)
	if failure, ok := errors.AsType[*Failure](err); ok {
		failure.retryAfter = max(failure.retryAfter, retryAfter(response.Header))
	}
	return err
}

// read goes by the body's first byte, since servers mislabel both forms.
// Only events put off the watchdog: a proxy can send comments for ever.
func (e *Endpoint) read(body *bufio.Reader, watchdog *time.Timer, receive Receiver) error {
	events := Events(body)
	if startsAsJSON(body) {
		events = func(yield func(Event, error) bool) {
			data, err := io.ReadAll(body)
			yield(Event{Data: data}, err)
		}
	}
	progress := Partial
	for event, err := range events {
		reached := progress
		if err == nil {
			if reached, err = receive(event); err != nil && !errors.As(err, new(*Failure)) {
				err = errUnreadable
			}
		}
		switch {
		case err != nil && progress == Whole && !errors.As(err, new(*Failure)):
			return nil
		case err != nil:
			return err
		case reached == Ended:
			watchdog.Reset(closeGrace)
			_, _ = io.Copy(io.Discard, body)
			return nil
		case reached == Whole:
			progress = Whole
			watchdog.Reset(min(usageGrace, e.timeout))
		case progress == Partial:
			watchdog.Reset(e.timeout)
		}
	}
	if progress == Partial {
		return io.ErrUnexpectedEOF
	}
	return nil
}

// startsAsJSON skips leading space and any byte order mark.
func startsAsJSON(body *bufio.Reader) bool {
	for {
		r, _, err := body.ReadRune()
		if err != nil {
			return false
		}
		if r != ' ' && r != '\t' && r != '\r' && r != '\n' && r != '\ufeff' {
			_ = body.UnreadRune()
			return r == '{' || r == '['
		}
	}
}
