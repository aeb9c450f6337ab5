package provider

import (
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"unicode/utf8"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/test/wiretest"
)

const messagesPerTurn = 5

// conversation has turns that each hold a repair and a call, and begin with their number.
func conversation(turns int) (request model.Request) {
	for turn := range turns {
		request = wiretest.Then(request, strconv.Itoa(turn))
		request = wiretest.After(request, model.Reply{Kind: model.Unparsed, Problem: "Again."})
		request = wiretest.After(request, model.Reply{Kind: model.Calls, Calls: []model.Call{{Tool: "hours"}}})
	}
	return request
}

func trimmed(t *testing.T, request model.Request, tokens int) (sent model.Request) {
	t.Helper()
	wiretest.Reply(t, withTrimming(wiretest.ModelFunc(func(r model.Request) (model.Reply, error) {
		sent = r
		return model.Reply{}, nil
	}), tokens), request)
	return sent
}

func TestWholeTurnsAreDroppedAndNeverTheLast(t *testing.T) {
	request := conversation(10)
	for tokens := 1; tokens <= request.Tokens(); tokens++ {
		sent := trimmed(t, request, tokens)
		turns := len(sent.Messages) / messagesPerTurn
		if turns == 0 || sent.Messages[0].Text != strconv.Itoa(10-turns) || turns > 1 && sent.Tokens() > tokens || (turns == 10) != (tokens == request.Tokens()) {
			t.Fatalf("%d tokens: sent %d messages of %d tokens", tokens, len(sent.Messages), sent.Tokens())
		}
	}
}

func TestTheCutSeldomMoves(t *testing.T) {
	starts := map[string]bool{}
	for turns := 41; turns <= 60; turns++ {
		starts[trimmed(t, conversation(turns), conversation(40).Tokens()).Messages[0].Text] = true
	}
	if len(starts) > 3 {
		t.Errorf("20 turns began in %d places", len(starts))
	}
}

func TestAServerThatFindsItTooLongGetsLess(t *testing.T) {
	tooLong := &model.Fault{TooLong: true}
	for fits, want := range map[int]error{2: nil, 0: tooLong} {
		_, err := withTrimming(wiretest.ModelFunc(func(r model.Request) (model.Reply, error) {
			if len(r.Messages) > fits*messagesPerTurn {
				return model.Reply{}, tooLong
			}
			return model.Reply{}, nil
		}), 0).Reply(t.Context(), conversation(10))
		if !errors.Is(err, want) {
			t.Errorf("with room for %d turns: got %v", fits, err)
		}
	}
}

// limited refuses a request of over that many tokens with fault, and notes the size of each.
func limited(tokens int, fault *model.Fault, sent *[]model.Request) model.Model {
	return withTrimming(wiretest.ModelFunc(func(r model.Request) (model.Reply, error) {
		*sent = append(*sent, r)
		if r.Tokens() > tokens {
			return model.Reply{}, fault
		}
		return model.Reply{}, nil
	}), 0)
}

func withResults(results ...string) model.Request {
	request := wiretest.Ask()
	for _, result := range results {
		request = wiretest.After(request, model.Reply{Kind: model.Calls, Calls: []model.Call{{Tool: "hours"}}})
		request.Messages[len(request.Messages)-1].Text = result
	}
	return request
}

func TestOneTurnsResultsAreShortenedForTheModelAlone(t *testing.T) {
	long := "first" + strings.Repeat("在", 30_000) + "last"
	request := withResults(long, "short", long)
	sent := trimmed(t, request, 4000)
	cut := sent.Messages[2].Text
	if sent.Tokens() > 4000 || sent.Tokens() < 3000 || sent.Messages[4].Text != "short" || !utf8.ValidString(cut) || request.Messages[2].Text != long {
		t.Errorf("sent %d tokens: %v", sent.Tokens(), sent.Messages)
	}
	wiretest.Holds(t, cut, "first", "of its 90009 bytes are left out", "last")
}

func TestARunLearnsTheLimitWhateverTheServersWords(t *testing.T) {
	for _, fault := range []*model.Fault{{TooLong: true}, {MaybeTooLong: true}} {
		var sent []model.Request
		m, request := limited(3000, fault, &sent), withResults(strings.Repeat("word ", 20_000))
		request.Memo = new(model.Memo)
		wiretest.Reply(t, m, request)
		first := len(sent)
		wiretest.Reply(t, m, request)
		if first < 2 || len(sent) != first+1 {
			t.Errorf("%+v: the first step took %d requests, and both %d", fault, first, len(sent))
		}
		request.Memo = new(model.Memo)
		wiretest.Reply(t, m, request)
		if sent[first+1].Tokens() != request.Tokens() {
			t.Error("another run was held to the limit")
		}
	}
}

func TestAnUnexplainedRefusalOfLittleIsNotSentAgain(t *testing.T) {
	var sent []model.Request
	fault := &model.Fault{MaybeTooLong: true}
	if _, err := limited(0, fault, &sent).Reply(t.Context(), conversation(3)); !errors.Is(err, fault) || len(sent) != 1 {
		t.Errorf("got %v after %d requests", err, len(sent))
	}
}

func TestAMessageThatCannotFitFailsItsOwnTurnAlone(t *testing.T) {
	var sent []model.Request
	m, request := limited(3000, &model.Fault{TooLong: true}, &sent), wiretest.Then(model.Request{}, strings.Repeat("word ", 20_000))
	if _, err := m.Reply(t.Context(), request); err == nil || len(sent) != 1 {
		t.Errorf("got %v after %d requests", err, len(sent))
	}
	wiretest.Reply(t, m, wiretest.Then(request, "hello"))
}

// sizeLimit is a server that answers a request of over that many bytes with an error.
type sizeLimit struct {
	bytes    int64
	refusal  wiretest.Response
	requests int
}

func (s *sizeLimit) RoundTrip(r *http.Request) (*http.Response, error) {
	s.requests++
	if r.ContentLength > s.bytes {
		return &http.Response{StatusCode: s.refusal.Status, Body: io.NopCloser(strings.NewReader(s.refusal.Body))}, nil
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(says(`{"answer":"Yes."}`).Body))}, nil
}

func TestAnOverflowIsSurvivedUnderAnyStatus(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, refusal := range []wiretest.Response{
			{Status: 500, Body: "Internal error"},
			{Status: 502, Body: "30000 tokens are more than the 8000 allowed"},
			{Status: 200, Body: `data: {"error":{"message":"Zu viel."}}`},
			{Status: 403, Body: "30000 tokens are over the cap of your plan"},
			{Status: 424, Body: "inputs tokens + max_new_tokens must be <= 4096"},
		} {
			stack := build(t, model.Config{Provider: "vllm", Name: "m", Transport: &sizeLimit{bytes: 20_000, refusal: refusal}})
			if _, err := stack.Reply(t.Context(), withResults(strings.Repeat("word ", 20_000))); err != nil {
				t.Errorf("%v: %v", refusal, err)
			}
		}
	})
}

func TestAServerThatIsDownCostsOneRoundOfRetries(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, protocol := range []model.Protocol{model.Tools, model.JSON, model.ReAct} {
			for status, want := range map[int]int{500: 8, 503: 5} {
				server := &sizeLimit{refusal: wiretest.Response{Status: status}}
				stack := build(t, model.Config{Provider: "vllm", Name: "m", Protocol: protocol, Transport: server})
				_, err := stack.Reply(t.Context(), withResults(strings.Repeat("word ", 20_000)))
				if err == nil || !strings.Contains(err.Error(), "after 5 attempts") || server.requests != want {
					t.Errorf("%s, %d: got %v after %d requests, want %d", protocol, status, err, server.requests, want)
				}
			}
		}
	})
}
