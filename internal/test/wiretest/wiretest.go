// Package wiretest has scripted model servers and small histories for the tests of the model layer.
package wiretest

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/bridle/bridle/internal/model"
)

// Response is what a server answers to one request. A Status of 0 is 200.
type Response struct {
	Status int
	Header map[string]string
	Body   string
}

// Stream is a response of one server-sent event for each of data.
func Stream(data ...string) Response {
	return Response{Body: "data: " + strings.Join(data, "\n\ndata: ") + "\n\n"}
}

// Received is a request as a server saw it.
type Received struct {
	URI    string
	Header http.Header
	Body   string
}

// Server plays its responses in order, on loopback.
type Server struct {
	URL      string
	mutex    sync.Mutex
	received []Received
}

// Serve starts a server. The test fails unless it makes exactly one request for each response.
func Serve(t *testing.T, responses ...Response) *Server {
	t.Helper()
	s := new(Server)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mutex.Lock()
		defer s.mutex.Unlock()
		response := Response{Status: http.StatusTeapot}
		if len(s.received) < len(responses) {
			response = responses[len(s.received)]
		}
		s.received = append(s.received, Received{r.RequestURI, r.Header, string(body)})
		for name, value := range response.Header {
			w.Header().Set(name, value)
		}
		w.WriteHeader(cmp.Or(response.Status, http.StatusOK))
		_, _ = io.WriteString(w, response.Body)
	}))
	s.URL = server.URL
	t.Cleanup(func() {
		server.Close()
		if got := len(s.Requests()); got != len(responses) {
			t.Errorf("the server got %d requests, want %d", got, len(responses))
		}
	})
	return s
}

// Requests lists what has been received.
func (s *Server) Requests() []Received {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.received)
}

// Holds fails the test unless text holds each of parts, and lacks each that begins with "!".
func Holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if part, unwanted := strings.CutPrefix(part, "!"); strings.Contains(text, part) == unwanted {
			t.Errorf("holds %s: got %t, want %t, in\n%s", part, unwanted, !unwanted, text)
		}
	}
}

// ModelFunc is a model made of one function.
type ModelFunc func(model.Request) (model.Reply, error)

// Reply implements model.Model.
func (f ModelFunc) Reply(_ context.Context, request model.Request) (model.Reply, error) {
	return f(request)
}

// Ask is a first request, with a tool of one argument and a tool of none.
func Ask() model.Request {
	return model.Request{
		System:   "You run a library.",
		Messages: []model.Message{{Role: model.User, Text: "Is Emma in?"}},
		Tools: []model.Tool{
			{Name: "find_book", Description: "Search by title.", Parameters: []byte(`{"type":"object","properties":{"title":{"type":"string"}},"required":["title"]}`)},
			{Name: "hours", Description: "Opening hours.", Parameters: []byte(`{"type":"object"}`)},
		},
	}
}

// After returns the request that follows reply, as the loop would build it.
func After(request model.Request, reply model.Reply) model.Request {
	request.Messages = append(slices.Clip(request.Messages), model.Message{Role: model.Assistant, Reply: &reply})
	for _, call := range reply.Calls {
		request.Messages = append(request.Messages, model.Message{Role: model.Result, Call: &call, Text: "shelf 4"})
	}
	if reply.Kind == model.Unparsed {
		request.Messages = append(request.Messages, model.Message{Role: model.Repair, Text: reply.Problem})
	}
	return request
}

// Then returns request with one more message from the user.
func Then(request model.Request, text string) model.Request {
	request.Messages = append(slices.Clip(request.Messages), model.Message{Role: model.User, Text: text})
	return request
}

// Reply asks a model, and stops the test if it fails.
func Reply(t *testing.T, m model.Model, request model.Request) model.Reply {
	t.Helper()
	reply, err := m.Reply(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

// Gist is a reply on one line: its kind, then its text, then each call as id:tool followed by its arguments.
func Gist(reply model.Reply) string {
	parts := []string{string(reply.Kind)}
	if reply.Text != "" {
		parts = append(parts, reply.Text)
	}
	for _, call := range reply.Calls {
		parts = append(parts, strings.TrimPrefix(call.ID+":", ":")+call.Tool+call.Arguments)
	}
	return strings.Join(parts, " ")
}

// Sound fails the test unless a reply has the fields that its kind promises, and no calls besides.
func Sound(t *testing.T, reply model.Reply) {
	t.Helper()
	sound := len(reply.Calls) == 0
	switch reply.Kind {
	case model.Calls:
		sound = !sound && !slices.ContainsFunc(reply.Calls, func(c model.Call) bool { return c.Tool == "" || c.Arguments == "" })
	case model.Unparsed, model.Refused:
		sound = sound && reply.Problem != "" && reply.Text == ""
	default:
		sound = sound && reply.Text != ""
	}
	if !sound {
		t.Errorf("unsound reply: %+v", reply)
	}
}
