package mcptool

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/transport"
)

const revisionHeader = "Mcp-Protocol-Version"

var protocolHeader = pattern.New(`(?i)^(content-type|accept|mcp-.*)$`)

// endpoint is a server on streamable HTTP.
type endpoint struct {
	url     string
	headers http.Header
	auth    *credential.Source
}

// Errors here never quote the URL or a value, which may hold a password.
func newEndpoint(spec *tool.Server, auth *credential.Source, env *secret.Env) (*endpoint, error) {
	address, err := env.Expand(spec.URL)
	if err != nil {
		return nil, fmt.Errorf("url: %w", err)
	}
	if parsed, err := url.Parse(address); err != nil || parsed.Hostname() == "" || (parsed.Scheme != "http" && parsed.Scheme != "https") {
		return nil, errors.New("url: it is malformed; write it like https://tools.example/mcp")
	}
	e := &endpoint{address, http.Header{}, auth}
	for _, name := range slices.Sorted(maps.Keys(spec.Headers)) {
		if err := transport.CheckHeader(name, protocolHeader().MatchString(name)); err != nil {
			return nil, err
		}
		value, err := env.Expand(spec.Headers[name])
		switch {
		case err != nil:
			return nil, fmt.Errorf("headers: %w", err)
		case strings.ContainsFunc(strings.TrimSpace(value), unicode.IsControl):
			return nil, fmt.Errorf("headers: %s holds a control character; remove it", name)
		}
		e.headers.Set(name, strings.TrimSpace(value))
	}
	return e, nil
}

// webConnection is the SDK's connection, over requests that bridle sends.
type webConnection struct {
	mcp.Connection
	*endpoint
	revision atomic.Value
}

func (e *endpoint) dial(ctx context.Context) (_ mcp.Connection, err error) {
	c := &webConnection{endpoint: e}
	client := &http.Client{Transport: c, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	// The SDK may still pick up a broken stream of answers, which is a GET and repeats no call.
	c.Connection, err = (&mcp.StreamableClientTransport{Endpoint: e.url, HTTPClient: client, DisableStandaloneSSE: true,
		MaxRetries: 2, MaxEventSize: maxMessageBytes}).Connect(ctx)
	return c, err
}

// Read notes the revision that the handshake agrees on, which later requests must name. The SDK cannot tell a
// connection that has been wrapped.
func (c *webConnection) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	if response, ok := message.(*jsonrpc.Response); ok && c.revision.Load() == nil {
		var agreed struct{ ProtocolVersion string }
		_ = json.Unmarshal(response.Result, &agreed) // The SDK refuses a handshake that cannot be read.
		c.revision.Store(agreed.ProtocolVersion)
	}
	return message, err
}

func (c *webConnection) RoundTrip(request *http.Request) (*http.Response, error) {
	x := exchangeOf(request.Context())
	if request.Method != http.MethodPost {
		x = &exchange{} // The fate of a request to hear the answer says nothing of the call's.
	}
	request = request.Clone(request.Context())
	maps.Copy(request.Header, c.headers)
	if revision, _ := c.revision.Load().(string); revision != "" {
		request.Header.Set(revisionHeader, revision)
	}
	noteSent := func(sent bool) { x.note(func(p *progress) { p.sent = sent }) }
	response, err := transport.Sender{Write: x.now().call, Auth: c.auth, SendBy: x.sendBy, MayHaveActed: noteSent}.Send(request)
	x.note(func(p *progress) {
		if err == nil && response.StatusCode/100 != 2 {
			p.status = response.StatusCode
		} else if err != nil && !p.sent {
			p.connectErr = notConnected(err)
		}
	})
	if err == nil {
		response.Body = boundedBody{io.LimitReader(response.Body, 2*maxMessageBytes), response.Body}
	}
	return response, err
}

func notConnected(err error) error {
	why, isTemporary := transport.WhyNotConnected(err)
	if isTemporary {
		return outage{errors.New(why)}
	}
	return errors.New(why)
}

type boundedBody struct {
	io.Reader
	io.Closer
}
