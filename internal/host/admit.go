package host

import "context"

// Admit counts runs that another door drives among the host's own, all or none, until leave is called.
// They must stop when the context that it returns ends, which it does when the time for draining is up.
func (h *Host) Admit(ctx context.Context, runs int) (_ context.Context, leave func(), err error) {
	ctx, cancel := context.WithCancel(ctx)
	unhook, held := context.AfterFunc(h.driving, cancel), 0
	leave = func() {
		unhook()
		cancel()
		for range held {
			h.release()
		}
	}
	for ; held < runs; held++ {
		if err := h.reserve(); err != nil {
			leave()
			return nil, nil, err
		}
	}
	return ctx, leave, nil
}
