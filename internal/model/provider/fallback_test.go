package provider

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/test/wiretest"
)

func TestOrderOfAsking(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var (
			asked             string
			mainErr, spareErr error
		)
		named := func(name string, err *error) model.Model {
			return wiretest.ModelFunc(func(model.Request) (model.Reply, error) {
				asked += name
				return model.Reply{Kind: model.Refused}, *err
			})
		}
		fallbackPair := withFallback(named("M", &mainErr), named("S", &spareErr))
		down, final := &model.Fault{Transient: true}, &model.Fault{}
		for i, step := range []struct {
			after       time.Duration
			main, spare error
			want        string
		}{
			{0, nil, nil, "M"},
			{0, final, nil, "M>S"},
			{0, down, nil, "M>S"},
			{restAfterFailure / 2, nil, nil, "S"},
			{restAfterFailure, down, nil, "M>S"},
			{0, nil, down, "S>M"},
			{0, final, down, "M>S"},
		} {
			time.Sleep(step.after)
			asked, mainErr, spareErr = "", step.main, step.spare
			_, err := fallbackPair.Reply(t.Context(), model.Request{OnRetry: func(model.Retry) { asked += ">" }})
			if bothFail := step.main != nil && step.spare != nil; asked != step.want || (err != nil) != bothFail {
				t.Errorf("step %d: asked %s and got %v", i, asked, err)
			}
		}
	})
}

func TestACancelledRunIsNotTakenElsewhere(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	main := wiretest.ModelFunc(func(model.Request) (model.Reply, error) { return model.Reply{}, ctx.Err() })
	spare := wiretest.ModelFunc(func(model.Request) (model.Reply, error) { return model.Reply{}, nil })
	if _, err := withFallback(main, spare).Reply(ctx, model.Request{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
