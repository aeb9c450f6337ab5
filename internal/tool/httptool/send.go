package httptool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/httptool/transport"
)

// Call sends the request. It uses no http.Client, so nothing follows a redirect.
func (e *endpoint) Call(ctx context.Context, call tool.Call) (tool.Result, error) {
	var connected atomic.Bool
	request, err := e.request(transport.Watched(ctx, func() { connected.Store(true) }), call)
	if err != nil {
		return tool.Result{}, tool.Unsent(err)
	}
	response, err := transport.For(call.Write).RoundTrip(request)
	switch {
	case err == nil:
		defer response.Body.Close()
		return e.answer(response, call)
	case !connected.Load():
		return tool.Result{}, tool.Unsent(cmp.Or(tool.Interrupted(ctx), fmt.Errorf("the service %w", transport.WhyNotConnected(err))))
	case ctx.Err() != nil:
		return tool.Result{}, fmt.Errorf("%w before the service answered", tool.Interrupted(ctx))
	}
	return tool.Result{}, errors.New("the connection ended without a valid answer from the service")
}
