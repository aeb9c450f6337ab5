package gate

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/tool"
)

const (
	// grace lets a tool whose time is up say for itself whether anything happened.
	grace         = 2 * time.Second
	maxErrorBytes = 2000
)

// fetch runs a read. Part of a result is no result.
func (g *Gate) fetch(ctx context.Context, t *agent.Tool, call tool.Call) (exact.Value, error) {
	result, err := g.invoke(ctx, t, call)
	if err == nil && result.Cut {
		err = fmt.Errorf("the result is larger than the limit of %d bytes; ask for less", g.agent.Limits.ResultBytes)
	}
	if err != nil {
		return exact.Value{}, err
	}
	return result.Value, nil
}

// invoke is the one place where a tool runs. What it returns is bounded, and holds no credential.
func (g *Gate) invoke(ctx context.Context, t *agent.Tool, call tool.Call) (tool.Result, error) {
	limit := g.agent.Limits.ResultBytes
	call.MaxBytes = limit
	ctx, cancel := context.WithTimeout(ctx, t.Timeout)
	defer cancel()
	tokens, err := g.tokensFor(ctx, t)
	if err != nil {
		return tool.Result{}, err
	}
	call.Token = tokens[t.CallerName()]
	secrets := g.secretsOf(t, tokens)
	result, err := bounded(ctx, g.tools[t.Name], call, t.Timeout)
	if err != nil && !call.Write && !tool.IsNotFound(err) && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		err = tool.Temporary(err)
	}
	if err != nil {
		return tool.Result{}, tool.Reworded(err, cut(secrets.Redact(err.Error()), maxErrorBytes))
	}
	if len(tokens) > 0 && !call.Write && g.hidesKey(result.Value, secrets) {
		return tool.Result{}, errTokenInKey
	}
	result.Value = secret.RedactValue(result.Value, secrets.RedactCredentials)
	if text := result.Value.Plain(); len(text) > limit {
		result.Value, result.Cut = exact.NewString(cut(text, limit)), true
	}
	return result, nil
}

func cut(text string, limit int) string { return strings.ToValidUTF8(text[:min(len(text), limit)], "") }

// bounded returns soon after ctx ends even if the tool does not, and survives its panic.
func bounded(ctx context.Context, t tool.Tool, call tool.Call, timeout time.Duration) (tool.Result, error) {
	type outcome struct {
		result tool.Result
		err    error
	}
	done := make(chan outcome, 1)
	go func() {
		o := outcome{err: errors.New("the tool stopped without an answer")}
		defer func() {
			if cause := recover(); cause != nil {
				o.err = fmt.Errorf("the tool panicked: %v", cause)
			}
			done <- o
		}()
		o.result, o.err = t.Call(ctx, call)
	}()
	select {
	case o := <-done:
		return o.result, o.err
	case <-ctx.Done():
	}
	select {
	case o := <-done:
		return o.result, o.err
	case <-time.After(grace):
		return tool.Result{}, fmt.Errorf("the tool gave no answer within %s", timeout)
	}
}
