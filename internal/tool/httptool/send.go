package httptool

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/transport"
)

// Call sends the request. It uses no http.Client, so nothing follows a redirect.
func (e *endpoint) Call(ctx context.Context, call tool.Call) (tool.Result, error) {
	var connected atomic.Bool
	request, err := e.request(ctx, call)
	if err != nil {
		return tool.Result{}, tool.Unsent(err)
	}
	response, err := transport.Sender{Write: call.Write, Auth: e.auth, SendBy: call.SendBy, MayHaveActed: connected.Store}.Send(request)
	if err == nil {
		defer response.Body.Close()
		return e.answer(response, call)
	}
	if !connected.Load() {
		return tool.Result{}, tool.Unsent(notConnected(ctx, err))
	}
	err = errors.New("the connection ended without a valid answer from the service")
	if ctx.Err() != nil {
		err = fmt.Errorf("%w before the service answered", tool.Interrupted(ctx))
	}
	if call.Write {
		return tool.Result{}, err
	}
	return tool.Result{}, tool.Temporary(err)
}

func (e *endpoint) callAs(ctx context.Context, call tool.Call, caller tool.Caller) (tool.Result, error) {
	own := *e
	own.auth, own.env = caller.Source, caller.Env
	return own.Call(ctx, call)
}

func notConnected(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return tool.Temporary(tool.Interrupted(ctx))
	}
	why, isTemporary := transport.WhyNotConnected(err)
	if isTemporary {
		return tool.Temporary(errors.New("the service " + why))
	}
	return errors.New("the service " + why)
}
