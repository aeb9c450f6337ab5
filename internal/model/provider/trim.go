package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/model"
)

const (
	defaultContextTokens = 100_000
	// leastContextTokens is less than any model takes, so a refusal of this much has another cause.
	leastContextTokens = 500
	// leastCrashTokens is the same for a server that fails in place of refusing, which more often has another cause.
	leastCrashTokens = 2000
	// leastResultBytes leaves room for a call's status and the advice that follows it.
	leastResultBytes = 400
)

// trimming keeps a request within the model's context: it leaves out the oldest turns, and then shortens results.
type trimming struct {
	inner model.Model
	// tokens is 0 if the configuration does not say.
	tokens int
}

// withTrimming returns inner with its requests trimmed to about that many tokens. With 0, turns are trimmed to a default, and
// results are left whole until the server refuses them.
func withTrimming(inner model.Model, tokens int) model.Model { return &trimming{inner, tokens} }

// runLimit is what a run has learned from refusals, so that they are not repeated at each step. It is not shared
// between runs, since one user's text can have several times as many tokens to the byte as another's.
type runLimit struct {
	tokens int
	inner  model.Memo
}

func (t *trimming) Reply(ctx context.Context, request model.Request) (model.Reply, error) {
	learned := model.FromPreamble(request, t, func() *runLimit { return &runLimit{tokens: t.tokens} })
	request.Memo = &learned.inner
	limit := learned.tokens
	sent := withinLimit(request, limit)
	var firstErr error
	for {
		reply, err := t.inner.Reply(ctx, sent)
		if err == nil {
			learned.tokens = limit
			return reply, nil
		}
		fault, ok := errors.AsType[*model.Fault](err)
		if !ok || !fault.TooLong && !fault.MaybeTooLong {
			return model.Reply{}, err
		}
		firstErr = cmp.Or(firstErr, err)
		size := sent.Tokens()
		limit = max(min(cmp.Or(fault.FitsTokens, size/2), size*7/8), 1)
		sent = shortenResults(dropTurns(request, limit), limit)
		if sent.Tokens() >= size || !couldBeTooLong(fault, size) {
			return model.Reply{}, firstErr
		}
		// A server that is simply down must not cost a round of retries at each size.
		sent.NoRetries = fault.Transient
		request.Announce(model.Retry{Cause: "sending less, with older turns left out or results shortened: " + fault.Cause})
	}
}

func couldBeTooLong(fault *model.Fault, tokens int) bool {
	switch {
	case fault.TooLong:
		return true
	case fault.Transient:
		// A server that asks for a pause has said what is wrong.
		return tokens > leastCrashTokens && fault.RetryAfter == 0
	}
	return tokens > leastContextTokens
}

func withinLimit(request model.Request, limit int) model.Request {
	if limit == 0 {
		return dropTurns(request, defaultContextTokens)
	}
	return shortenResults(dropTurns(request, limit), limit)
}

// dropTurns removes the oldest turns until the request fits or one turn is left.
func dropTurns(request model.Request, limit int) model.Request {
	excess := request.Tokens() - limit
	if excess <= 0 {
		return request
	}
	// Cutting in strides holds the start of the history still, so the provider's prompt cache keeps working.
	stride := max(limit/4, 1)
	excess = (excess + stride - 1) / stride * stride
	start, passed := 0, 0
	for i, message := range request.Messages {
		if message.Role == model.User {
			start = i
			if passed >= excess {
				break
			}
		}
		passed += message.Tokens()
	}
	request.Messages = request.Messages[start:]
	return request
}

// shortenResults cuts the longest results to one length, until the request fits or they are as short as they get.
// What the user wrote is never cut: the model would act on a part of it.
func shortenResults(request model.Request, limit int) model.Request {
	if request.Tokens() <= limit {
		return request
	}
	longest := 0
	for _, message := range request.Messages {
		if message.Role == model.Result {
			longest = max(longest, len(message.Text))
		}
	}
	shortest := withResultsCut(request, leastResultBytes)
	// The lengths come from a fixed series, so that the history seldom changes between steps.
	for length := leastResultBytes * 5 / 4; length < longest; length = length * 5 / 4 {
		longer := withResultsCut(request, length)
		if longer.Tokens() > limit {
			break
		}
		shortest = longer
	}
	return shortest
}

const cutNote = "\n[This result is too long for your context, so %d of its %d bytes are left out here. " +
	"Ask for less if you can, and do not guess at what is missing.]\n"

func withResultsCut(request model.Request, length int) model.Request {
	request.Messages = slices.Clone(request.Messages)
	for i, message := range request.Messages {
		text := message.Text
		if message.Role != model.Result || len(text) <= length+2*len(cutNote) {
			continue
		}
		head, tail := strings.ToValidUTF8(text[:length*3/4], ""), strings.ToValidUTF8(text[len(text)-length/4:], "")
		note := fmt.Sprintf(cutNote, len(text)-len(head)-len(tail), len(text))
		request.Messages[i] = model.Message{Role: model.Result, Call: message.Call, Text: head + note + tail}
	}
	return request
}
