package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"

	"github.com/bridle/bridle/bench/contestants/protocol"
)

const finalAnswer = "All done."

// mock is the OpenAI-compatible model and the backend, on loopback. It serves one job at a time.
type mock struct {
	*httptest.Server
	job atomic.Pointer[job]
}

// job is a script for the model, which calls the tool in each of so many steps and then answers, and the record of
// what contestants did with it.
type job struct {
	tool  protocol.Tool
	steps int
	// distinct gives each call an item of its own. Writes with the same arguments would take turns.
	distinct bool
	// result, if it is set, is what a read gives.
	result string
	// paying, if it is set, is called after a payment is made and before it is acknowledged.
	paying func()

	requests, answers, payments atomic.Int64
}

func newMock() *mock {
	m, routes := &mock{}, http.NewServeMux()
	routes.HandleFunc("POST /chat/completions", func(w http.ResponseWriter, r *http.Request) { m.job.Load().complete(w, r) })
	routes.HandleFunc("POST /nothing", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, cmp.Or(m.job.Load().result, protocol.Result))
	})
	routes.HandleFunc("POST /refund", func(w http.ResponseWriter, _ *http.Request) {
		j := m.job.Load()
		if j.payments.Add(1); j.paying != nil {
			j.paying()
		}
		fmt.Fprint(w, protocol.Result)
	})
	m.Server = httptest.NewServer(routes)
	return m
}

func (m *mock) serve(j *job) *job {
	m.job.Store(j)
	return j
}

// prove fails unless so many runs each took every step once.
func (j *job) prove(runs int) error {
	if requests, answers := j.requests.Load(), j.answers.Load(); requests != int64(runs*(j.steps+1)) || answers != int64(runs) {
		return fmt.Errorf("%d runs of %d steps made %d requests and reached %d answers", runs, j.steps, requests, answers)
	}
	return nil
}

type chatRequest struct {
	Stream   bool
	Tools    []struct{ Function struct{ Name protocol.Tool } }
	Messages []struct {
		Role       string
		Content    json.RawMessage
		ToolCalls  []struct{ ID string } `json:"tool_calls"`
		ToolCallID string                `json:"tool_call_id"`
	}
}

func callID(step int) string { return fmt.Sprintf("call_%024d", step) }

// stepsTaken refuses a request unless it holds the whole history, with the tool's own result for every call.
func (j *job) stepsTaken(chat chatRequest) (int, error) {
	if len(chat.Tools) != 1 || chat.Tools[0].Function.Name != j.tool {
		return 0, fmt.Errorf("the one tool must be %s", j.tool)
	}
	if len(chat.Messages) < 2 || len(chat.Messages)%2 != 0 || chat.Messages[1].Role != "user" {
		return 0, fmt.Errorf("%d messages are not the instructions, the user's and two for each step", len(chat.Messages))
	}
	taken := len(chat.Messages)/2 - 1
	for step := 1; step <= taken; step++ {
		calls, result := chat.Messages[2*step].ToolCalls, chat.Messages[2*step+1]
		if len(calls) != 1 || calls[0].ID != callID(step) || result.ToolCallID != calls[0].ID || !bytes.Contains(result.Content, []byte(protocol.Result)) {
			return 0, fmt.Errorf("step %d lacks its call or its result, and has %s", step, result.Content)
		}
	}
	return taken, nil
}

func (j *job) complete(w http.ResponseWriter, r *http.Request) {
	id := j.requests.Add(1)
	var chat chatRequest
	var taken int
	body, err := io.ReadAll(r.Body)
	if err == nil {
		err = json.Unmarshal(body, &chat)
	}
	if err == nil {
		taken, err = j.stepsTaken(chat)
	}
	if err != nil {
		progress("the mock refused a request: %v", err)
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	item := int64(taken + 1)
	if j.distinct {
		item = id
	}
	finish, message := "tool_calls", fmt.Sprintf(`{"role":"assistant","content":null,"tool_calls":[{"index":0,"id":%q,"type":"function",`+
		`"function":{"name":%q,"arguments":"{\"item\":%d}"}}]}`, callID(taken+1), j.tool, item)
	if taken >= j.steps {
		j.answers.Add(1)
		finish, message = "stop", fmt.Sprintf(`{"role":"assistant","content":%q}`, finalAnswer)
	}
	const reply = `{"id":"chatcmpl-%d-%d","object":%q,"created":1,"model":"mock","choices":[{"index":0,%q:%s,"finish_reason":%q}],` +
		`"usage":{"prompt_tokens":100,"completion_tokens":10,"total_tokens":110}}`
	if chat.Stream {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "data: "+reply+"\n\ndata: [DONE]\n\n", id, taken, "chat.completion.chunk", "delta", message, finish)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, reply, id, taken, "chat.completion", "message", message, finish)
}
