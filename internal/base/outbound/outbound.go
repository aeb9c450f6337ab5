// Package outbound posts to an address that the operator has configured, and to no other. It also has the version by
// which bridle names itself.
package outbound

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

// maxRetryAfter bounds what a Retry-After is believed for.
const maxRetryAfter = time.Hour

// ParseURL reads the value of a setting. Its error does not quote the text, which may be a secret.
func ParseURL(setting, text string) (*url.URL, error) {
	address, err := url.Parse(text)
	switch {
	case err != nil || address.Hostname() == "" || (address.Scheme != "http" && address.Scheme != "https"):
		return nil, fmt.Errorf("%s is not a URL; give one that begins with https://", setting)
	case address.User != nil:
		return nil, fmt.Errorf("%s holds a user or a password; leave them out", setting)
	}
	return address, nil
}

// Request is one POST.
type Request struct {
	URL     string
	Header  http.Header
	Body    []byte
	Timeout time.Duration
	// MaxAnswer is the largest body that is taken. With 0 the body is ignored.
	MaxAnswer int64
}

// Answer is what came back.
type Answer struct {
	Status int
	Body   []byte
	// Wait is how long Retry-After asks for, or 0.
	Wait time.Duration
}

// OK reports whether the status is 2xx.
func (a Answer) OK() bool { return a.Status/100 == 2 }

// Post sends a request. It goes round http.Client, which follows redirects and quotes the URL in its errors.
func Post(ctx context.Context, r Request) (Answer, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, r.Timeout, fmt.Errorf("there was no answer within %s", r.Timeout))
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, r.URL, bytes.NewReader(r.Body))
	if err != nil {
		return Answer{}, errors.New("the address is not a URL")
	}
	request.Header.Set("User-Agent", "bridle")
	maps.Copy(request.Header, r.Header)
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return Answer{}, err
	}
	defer response.Body.Close()
	answer := Answer{Status: response.StatusCode, Wait: retryAfter(response.Header.Get("Retry-After"))}
	if r.MaxAnswer == 0 {
		_, _ = io.CopyN(io.Discard, response.Body, 4<<10) // so that the connection can be used again
		return answer, nil
	}
	answer.Body, err = io.ReadAll(http.MaxBytesReader(nil, response.Body, r.MaxAnswer))
	if errors.As(err, new(*http.MaxBytesError)) {
		err = fmt.Errorf("the answer is larger than %d bytes", r.MaxAnswer)
	}
	return answer, err
}

func retryAfter(text string) time.Duration {
	if seconds, err := strconv.ParseUint(text, 10, 32); err == nil {
		return min(time.Duration(seconds)*time.Second, maxRetryAfter)
	}
	date, _ := http.ParseTime(text) // What does not parse is long past.
	return min(max(time.Until(date), 0), maxRetryAfter)
}
