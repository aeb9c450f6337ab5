package mcptool

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/transport"
)

var (
	// declinedCodes are the codes with which a server declines a request before acting on it.
	declinedCodes = []int64{jsonrpc.CodeParseError, jsonrpc.CodeInvalidRequest, jsonrpc.CodeMethodNotFound, jsonrpc.CodeInvalidParams,
		mcp.CodeHeaderMismatch, mcp.CodeMissingRequiredClientCapabilities, mcp.CodeUnsupportedProtocolVersion, mcp.CodeURLElicitationRequired}
	// aboutOutput finds the "invalid params" that the TypeScript SDK raises after a tool has run, for a result that does not fit.
	aboutOutput = pattern.New(`(?i)output (validation|schema)|structured content|tools/call result`)
)

// refusal is a server's own answer that it will not or could not do something: a JSON-RPC error, or else an HTTP status.
type refusal struct {
	error
	fault  *jsonrpc.Error
	status int
}

// outage says that the server could not be started or reached, or went away, which may pass by itself.
type outage struct{ error }

func (o outage) Unwrap() error { return o.error }

func isOutage(err error) bool { return errors.As(err, new(outage)) }

// isTemporary reports whether a request that failed so may succeed later.
func isTemporary(err error) bool { return tool.IsTemporary(mark(err, nil, false)) }

// endReason is why a connection ended, in words that follow "the server NAME".
type endReason string

func (m endReason) Error() string { return string(m) }

// failure says why a request has no result. It has words of its own, because the SDK's can name the host.
func (s *Server) failure(ctx context.Context, w *wire, x *exchange, err error) error {
	p := x.now()
	causes := errors.Join(w.ended(), err)
	ending, explained := errors.AsType[endReason](causes)
	switch {
	case p.fault != nil:
		return refusal{error: fmt.Errorf("the server %s answered with the error %d%s", s.name, p.fault.Code, tool.Excerpt(p.fault.Message, s.env)),
			fault: p.fault}
	case p.status != 0:
		return refusal{error: fmt.Errorf("the server %s answered %d %s", s.name, p.status, http.StatusText(p.status)), status: p.status}
	case ctx.Err() != nil:
		return s.unanswered(ctx)
	case p.connectErr != nil:
		return fmt.Errorf("the server %s %w", s.name, p.connectErr)
	case explained && isOutage(causes):
		return outage{fmt.Errorf("the server %s %w", s.name, ending)}
	case explained:
		return fmt.Errorf("the server %s %w", s.name, ending)
	case p.result != nil:
		return fmt.Errorf("the server %s gave an answer that cannot be used%s", s.name, tool.Excerpt(err.Error(), s.env))
	}
	return outage{fmt.Errorf("the connection ended without a valid answer from the server %s", s.name)}
}

// mark adds to a failure what is known of its effect. mayHaveActed is true of a write that was sent.
func mark(err error, spec *tool.MCP, mayHaveActed bool) error {
	refused, _ := errors.AsType[refusal](err)
	switch fault := refused.fault; {
	case refused.status != 0:
		return transport.MarkStatus(err, refused.status, mayHaveActed)
	case !mayHaveActed && (isOutage(err) || fault != nil && fault.Code == jsonrpc.CodeInternalError):
		return tool.Temporary(err)
	case !mayHaveActed, fault != nil && isDeclaredHarmless(spec, fault.Message):
		return tool.Harmless(err)
	case fault == nil || !slices.Contains(declinedCodes, fault.Code):
		return err
	case aboutOutput().MatchString(fault.Message):
		return tool.Reported(err)
	}
	return tool.Harmless(err)
}

func isDeclaredHarmless(spec *tool.MCP, text string) bool {
	return slices.ContainsFunc(spec.Harmless, func(words string) bool { return strings.Contains(text, words) })
}
