package mcptool

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const callMethod = "tools/call"

// exchange is what became of a request on the wire. It travels in the request's context.
type exchange struct {
	// list says that the request is for the list of tools.
	list bool
	// sendBy is as in tool.Call.
	sendBy time.Time
	mu     sync.Mutex
	progress
}

type progress struct {
	// call says that the request is a tool's call, and sent that some of it may have reached the server.
	call, sent bool
	// result is the answer as the server wrote it: the SDK's own types round numbers and reorder keys.
	result json.RawMessage
	fault  *jsonrpc.Error
	// status is that of an HTTP answer which was not a success, and trouble why there was none at all.
	status     int
	connectErr error
}

type exchangeKey struct{}

func (x *exchange) in(ctx context.Context) context.Context {
	return context.WithValue(ctx, exchangeKey{}, x)
}

func exchangeOf(ctx context.Context) *exchange {
	if x, _ := ctx.Value(exchangeKey{}).(*exchange); x != nil {
		return x
	}
	return &exchange{}
}

func (x *exchange) note(change func(*progress)) {
	x.mu.Lock()
	defer x.mu.Unlock()
	change(&x.progress)
}

func (x *exchange) now() progress {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.progress
}

// wire stands between the SDK and a connection. It keeps each answer's bytes, and lets no call through twice.
type wire struct {
	mcp.Connection
	mu      sync.Mutex
	waiting map[jsonrpc.ID]*exchange
	end     error
}

func newWire(connection mcp.Connection) *wire {
	return &wire{Connection: connection, waiting: map[jsonrpc.ID]*exchange{}}
}

// Connect makes a wire its own transport.
func (w *wire) Connect(context.Context) (mcp.Connection, error) { return w, nil }

func (w *wire) Write(ctx context.Context, message jsonrpc.Message) error {
	request, _ := message.(*jsonrpc.Request)
	if request == nil || !request.IsCall() {
		return w.Connection.Write((&exchange{}).in(ctx), message) // A cancellation's fate is not its request's.
	}
	x := exchangeOf(ctx)
	if request.Method == callMethod {
		if x.now().call {
			return errors.New("a call is never sent twice")
		}
		x.note(func(p *progress) { p.call = true })
	}
	w.mu.Lock()
	w.waiting[request.ID] = x
	w.mu.Unlock()
	return w.Connection.Write(ctx, message)
}

func (w *wire) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := w.Connection.Read(ctx)
	w.mu.Lock()
	defer w.mu.Unlock()
	if err != nil {
		w.end = err
	}
	if response, ok := message.(*jsonrpc.Response); ok && w.waiting[response.ID] != nil {
		x, result := w.waiting[response.ID], response.Result
		fault, _ := errors.AsType[*jsonrpc.Error](response.Error)
		x.note(func(p *progress) { p.result, p.fault = result, fault })
		delete(w.waiting, response.ID)
		if x.list && result != nil {
			response.Result = uncached(result)
		}
	}
	return message, err
}

// uncached keeps the SDK from answering a later request for the list by itself.
func uncached(list json.RawMessage) json.RawMessage {
	if !bytes.Contains(list, []byte("ttlMs")) {
		return list
	}
	var fields map[string]json.RawMessage
	if json.Unmarshal(list, &fields) != nil {
		return list
	}
	delete(fields, "ttlMs")
	without, _ := json.Marshal(fields) // Each field has just been read.
	return without
}

// forget drops a request that may never be answered.
func (w *wire) forget(x *exchange) {
	w.mu.Lock()
	defer w.mu.Unlock()
	maps.DeleteFunc(w.waiting, func(_ jsonrpc.ID, other *exchange) bool { return other == x })
}

// ended says why the connection is over, or is nil.
func (w *wire) ended() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.end
}
