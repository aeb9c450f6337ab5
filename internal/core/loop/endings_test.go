package loop_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/test/testkit"
	"github.com/bridle/bridle/internal/tool"
)

const shop = `
version: 1
name: shop
tools:
  look: {tier: read, trusted: true, function: f}
  refund:
    tier: write
    trusted: true
    function: f
    rules:
      - {id: large, when: args.amount > 500, then: ask}
      - {id: none, when: args.amount == 0, then: deny, reason: There is nothing to refund.}
      - {id: fine, then: allow, reason: It is within the policy.}
`

func look(n int) model.Call { return testkit.Call("look", fmt.Sprintf(`{"n":%d}`, n)) }

func refund(amount int) model.Call {
	return testkit.Call("refund", fmt.Sprintf(`{"amount":%d}`, amount))
}

// looks is that many steps, of a different read each.
func looks(steps int) []model.Reply {
	replies := make([]model.Reply, steps)
	for i := range replies {
		replies[i] = testkit.Step(look(i))
	}
	return replies
}

var hello = testkit.Turn("ann", "Hello")

var silent = testkit.ModelFunc(func(ctx context.Context, _ model.Request) (model.Reply, error) {
	<-ctx.Done()
	return model.Reply{}, ctx.Err()
})

func TestEndings(t *testing.T) {
	unparsed, same, pair := model.Reply{Kind: model.Unparsed, Problem: "not JSON"}, testkit.Step(look(1)), testkit.Step(look(1), look(2))
	costly := model.Reply{Kind: model.Calls, Calls: []model.Call{look(1)}, Usage: model.Usage{InputTokens: 60, OutputTokens: 40}}
	for name, c := range map[string]struct {
		limits       string
		replies      []model.Reply
		want, detail string
		state        event.State
	}{
		"answer":         {"", nil, "answered:", "", event.StateDone},
		"question":       {"", []model.Reply{{Kind: model.Clarify}}, "clarification_needed:", "", event.StateDone},
		"declined":       {"", []model.Reply{{Kind: model.Reject}}, "rejected:", "", event.StateDone},
		"refused":        {"", []model.Reply{{Kind: model.Refused, Problem: "filtered"}}, "refused:", "filtered", event.StateBlocked},
		"repaired":       {"", []model.Reply{unparsed, unparsed, same, unparsed}, "answered: executed", "", event.StateDone},
		"not repaired":   {"", []model.Reply{unparsed, unparsed, unparsed}, "parse_error:", "3 times", event.StateFailed},
		"steps":          {"steps: 2", []model.Reply{same, testkit.Step(refund(0))}, "step_limit: executed denied/none", "Done: look. Not done: refund. Left:", event.StateBlocked},
		"empty steps":    {"steps: 2", []model.Reply{testkit.Step(), testkit.Step()}, "step_limit:", "no calls", event.StateBlocked},
		"tokens":         {"tokens: 100", []model.Reply{costly}, "token_limit: executed", "limits.tokens (100)", event.StateBlocked},
		"repeated call":  {"", []model.Reply{same, same, same}, "loop: executed executed executed", "look ×3", event.StateBlocked},
		"repeated step":  {"repeats: 2", []model.Reply{pair, pair}, "loop: executed executed executed executed", "limits.repeats", event.StateBlocked},
		"calls per step": {"calls_per_step: 1", []model.Reply{pair, same}, "answered: executed tool_rejected executed", "", event.StateDone},
		"calls":          {"calls: 2", []model.Reply{testkit.Step(testkit.Call("nope", "{}")), pair}, "answered: unknown_tool executed tool_rejected", "", event.StateDone},
	} {
		t.Run(name, func(t *testing.T) {
			w := testkit.New(t, shop+"limits: {"+c.limits+"}")
			run := w.Play(hello, c.replies...)
			testkit.Expect(t, run, c.want)
			testkit.Equal(t, run.State(), c.state)
			testkit.Contains(t, run.Stop.Detail, c.detail)
			again := w.Must(w.Resume(t.Context(), run.ID, 0))
			testkit.Expect(t, again, c.want)
			testkit.Equal(t, len(again.Steps), len(run.Steps))
		})
	}
}

func TestPollingIsNoLoopWhileTheResultChanges(t *testing.T) {
	w := testkit.New(t, shop)
	w.Backend.On("look", func(context.Context, tool.Call) (tool.Result, error) {
		return testkit.JSON(fmt.Sprint(w.Backend.Count("look"))), nil
	})
	same := testkit.Step(look(1))
	testkit.Expect(t, w.Play(hello, same, same, same), "answered: executed executed executed")
}

func TestARunKeepsItsStepLimitUntilGivenAHigherOne(t *testing.T) {
	w, turn := testkit.New(t, shop), hello
	turn.Launch.MaxSteps = 1
	run := w.Play(turn, looks(2)...)
	testkit.Expect(t, w.Must(w.Resume(t.Context(), run.ID, 0)), "step_limit: executed")
	testkit.Expect(t, w.Must(w.Resume(t.Context(), run.ID, 3)), "answered: executed executed")
}

func TestABadMessageReachesNoModelAndIsNotKept(t *testing.T) {
	w := testkit.New(t, shop+"limits: {message_chars: 3}")
	for message, want := range map[string]string{"\u200b \u200b": "empty_message:", "four": "message_too_long:", "a\xff": "invalid_message:", "a\x00": "invalid_message:"} {
		run := w.Play(testkit.Turn("ann", message))
		testkit.Expect(t, w.Must(w.Resume(t.Context(), run.ID, 0)), want)
		testkit.Equal(t, run.Message, "")
	}
	testkit.Equal(t, len(w.Model.Last().Messages), 0)
	testkit.Expect(t, w.Play(testkit.Turn("ann", "退款吧")), "answered:")
}

func TestAFailedModelCanBeAskedAgain(t *testing.T) {
	w := testkit.New(t, shop)
	w.Loop.Model = testkit.ModelFunc(func(_ context.Context, request model.Request) (model.Reply, error) {
		request.Announce(model.Retry{Cause: "429 for " + testkit.Secret})
		return model.Reply{}, errors.New("401 for " + testkit.Secret)
	})
	run := w.Play(hello)
	testkit.Expect(t, run, "model_error:")
	testkit.Equal(t, strings.Count(run.Stop.Detail+run.Waits[0].Cause, "for ${SECRET}"), 2)
	w.Loop.Model = w.Model
	testkit.Expect(t, w.Must(w.Resume(t.Context(), run.ID, 0)), "answered:")
}

func TestTheTimeLimitCountsWorkAndNotWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := testkit.New(t, shop+"limits: {time: 25s}")
		w.Backend.On("refund", func(context.Context, tool.Call) (tool.Result, error) {
			time.Sleep(20 * time.Second)
			return tool.Result{}, nil
		})
		run := w.Propose("ann", refund(1), refund(600), refund(2))
		time.Sleep(time.Hour)
		run = w.Approve(run, "")
		testkit.Expect(t, run, "time_limit: executed executed waiting") // A write that has started is seen through.
		testkit.Contains(t, run.Stop.Detail, "Done: refund ×2. Left: refund")
		testkit.Expect(t, w.Must(w.Resume(t.Context(), run.ID, 0)), "time_limit: executed executed waiting")
		w.Reload(shop)
		testkit.Expect(t, w.Must(w.Resume(t.Context(), run.ID, 0)), "answered: executed executed executed")

		w.Loop.Model = silent
		testkit.Expect(t, w.Play(hello), "time_limit:")
	})
}
