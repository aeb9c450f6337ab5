// Package transport sends the HTTP requests of tools. It follows no redirect, and sends a write again only if its token was refused.
package transport

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"syscall"
	"time"

	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/tool"
)

const (
	connectTimeout = 30 * time.Second
	maxHeaderBytes = 1 << 20
)

var reads, writes = build(false), build(true)

// build gives each write a new HTTP/1 connection. net/http resends a request in two cases: when a reused
// connection fails, and when an HTTP/2 stream is reset, even by a server that has acted on it. This rules out both,
// and no write meets a connection that went stale while idle.
func build(forWrites bool) *http.Transport {
	var protocols http.Protocols
	protocols.SetHTTP1(true)
	protocols.SetHTTP2(!forWrites)
	return &http.Transport{
		Protocols:              &protocols,
		DisableKeepAlives:      forWrites,
		DisableCompression:     true,
		Proxy:                  http.ProxyFromEnvironment,
		DialContext:            (&net.Dialer{Timeout: connectTimeout}).DialContext,
		TLSHandshakeTimeout:    connectTimeout,
		IdleConnTimeout:        time.Minute,
		MaxIdleConnsPerHost:    64,
		MaxResponseHeaderBytes: maxHeaderBytes,
		HTTP2:                  &http.HTTP2Config{SendPingTimeout: connectTimeout},
	}
}

// For returns the transport for a write, or for a request that may be repeated.
func For(write bool) *http.Transport {
	if write {
		return writes
	}
	return reads
}

// WhyNotConnected has words of its own, because the transport's name the host. They follow a subject, such as "the service".
// It also reports whether the cause may pass by itself.
func WhyNotConnected(err error) (why string, isTemporary bool) {
	_, isDNS := errors.AsType[*net.DNSError](err)
	_, isCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	_, isNotTLS := errors.AsType[tls.RecordHeaderError](err)
	switch {
	case errors.Is(err, ErrNoToken): // Even a wrong secret can be put right while an approval stands.
		return err.Error(), true
	case isDNS:
		return "has a name that could not be looked up", true
	case isCertificate:
		return "has a TLS certificate that is not trusted", false
	case isNotTLS:
		return "does not speak TLS", false
	case errors.Is(err, syscall.ECONNREFUSED):
		return "refused the connection", true
	}
	return "could not be reached", true
}

// IsRefusal reports whether a status blames the request.
func IsRefusal(status int) bool { return status/100 == 4 && status != http.StatusRequestTimeout }

// MarkStatus adds to the error for a status what is known of its effect. mayHaveActed is false for a read, and for a
// status that the file calls harmless.
func MarkStatus(err error, status int, mayHaveActed bool) error {
	switch {
	case status == http.StatusUnauthorized:
		return tool.Harmless(tool.UnauthorizedError{Cause: err})
	case status == http.StatusTooManyRequests:
		return tool.Temporary(err)
	case mayHaveActed && status == http.StatusConflict: // as for a request that is already being carried out
		return tool.Reported(err)
	case mayHaveActed && !IsRefusal(status):
		return err
	case status == http.StatusRequestTimeout, status/100 == 5:
		return tool.Temporary(err)
	}
	return tool.Harmless(err)
}

var (
	token = pattern.New(`^[A-Za-z0-9._-]+$`)
	// reservedHeaders say where a request goes and how it is framed.
	reservedHeaders = []string{"Host", "Content-Length", "Transfer-Encoding", "Connection", "Upgrade", "Accept-Encoding"}
)

// IsToken reports whether text can name a method or a header.
func IsToken(text string) bool { return token().MatchString(text) }

// CheckHeader refuses a name that is malformed, is the transport's own, or that the caller has taken.
func CheckHeader(name string, taken bool) error {
	switch {
	case !IsToken(name):
		return fmt.Errorf("headers: %q is not a header's name; use letters, digits and hyphens", name)
	case taken || slices.Contains(reservedHeaders, http.CanonicalHeaderKey(name)):
		return fmt.Errorf("headers: bridle sets %s itself; remove it", name)
	}
	return nil
}
