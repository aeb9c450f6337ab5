package mcptool

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/tool"
)

const (
	maxPages     = 1000
	maxListBytes = 4 * maxMessageBytes
	digestDigits = 32
	// livenessTimeout is how long a server that was late has to show that it still answers.
	livenessTimeout = 3 * time.Second
)

// Pin is the digest of a description and that of a schema. The order of a schema's keys does not count.
func Pin(description string, parameters exact.Value) string {
	return exact.NewString(description).Digest()[:digestDigits] + "-" + parameters.Digest()[:digestDigits]
}

// Changed says in which of its two parts one pin differs from another.
func Changed(pin, other string) (description, parameters bool) {
	d1, p1, _ := strings.Cut(pin, "-")
	d2, p2, _ := strings.Cut(other, "-")
	return d1 != d2, p1 != p2
}

// Offers lists the server's tools. A credential that a description repeats is redacted.
func (s *Server) Offers(ctx context.Context) ([]tool.Offer, error) {
	if s.callers != nil {
		return nil, fmt.Errorf("the server %s lists its tools only for a caller's token; write them into the file with "+
			"`bridle import mcp AGENT %[1]s --credential %[1]s=VARIABLE`", s.name)
	}
	_, listed, err := s.ready(ctx)
	offers := make([]tool.Offer, len(listed))
	for i, entry := range listed {
		offers[i] = tool.Offer{Name: entry.Get("name").Text, Description: s.env.RedactCredentials(entry.Get("description").Text),
			Parameters: entry.Get("inputSchema").MapText(s.env.RedactCredentials), Pin: pinOf(entry)}
	}
	return offers, err
}

func pinOf(entry exact.Value) string {
	return Pin(entry.Get("description").Text, entry.Get("inputSchema"))
}

// ready returns a session that has just listed its tools. So one that died, hung or lapsed is replaced before
// any call is sent on it.
func (s *Server) ready(ctx context.Context) (*session, []exact.Value, error) {
	var stale *session
	for {
		current, isNew, err := s.session(ctx, stale)
		if err != nil {
			return nil, nil, err
		}
		listing, cancel := ctx, func() {}
		if deadline, has := ctx.Deadline(); has && current.late.Load() { // If it has hung, there must be time to start another.
			listing, cancel = context.WithTimeout(ctx, min(time.Until(deadline)/4, livenessTimeout))
		}
		listed, err := s.list(listing, current)
		cancel()
		current.late.Store(err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded))
		if err == nil || isNew || stale != nil || ctx.Err() != nil {
			return current, listed, err
		}
		stale = current
	}
}

func (s *Server) list(ctx context.Context, on *session) ([]exact.Value, error) {
	var listed []exact.Value
	names, cursors, size := map[string]bool{}, []string{""}, 0
	for len(cursors) <= maxPages && size <= maxListBytes {
		page, bytes, err := s.page(ctx, on, cursors[len(cursors)-1])
		if err != nil {
			return nil, err
		}
		next := page.Get("nextCursor")
		more := next.Kind == exact.String && next.Text != ""
		if more && slices.Contains(cursors, next.Text) {
			return nil, fmt.Errorf("the server %s repeats a cursor, so its list of tools never ends", s.name)
		}
		for _, entry := range page.Get("tools").Items {
			name := entry.Get("name").Text
			if names[name] {
				return nil, fmt.Errorf("the server %s lists two tools named %q", s.name, texts.Excerpt(name, 128))
			}
			names[name], listed = true, append(listed, entry)
		}
		if !more {
			return listed, nil
		}
		cursors, size = append(cursors, next.Text), size+bytes
	}
	return nil, fmt.Errorf("the server %s lists more than %d pages or %d bytes of tools", s.name, maxPages, maxListBytes)
}

func (s *Server) page(ctx context.Context, on *session, cursor string) (exact.Value, int, error) {
	x := &exchange{list: true}
	defer on.wire.forget(x)
	if _, err := on.ListTools(x.in(ctx), &mcp.ListToolsParams{Cursor: cursor}); err != nil {
		return exact.Value{}, 0, s.failure(ctx, on.wire, x, err)
	}
	raw := x.now().result
	page, err := exact.Parse(string(raw))
	if err != nil {
		return page, 0, s.failure(ctx, on.wire, x, err)
	}
	return page, len(raw), nil
}
