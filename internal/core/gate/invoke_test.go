package gate

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/tool"
)

func TestATimeOutIsTemporaryOnlyForARead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := tool.Func(func(ctx context.Context, _ tool.Call) (tool.Result, error) {
			<-ctx.Done()
			return tool.Result{}, ctx.Err()
		})
		g := New(&agent.Agent{}, map[string]tool.Tool{"slow": slow}, nil, secret.NewEnv(nil))
		for _, write := range []bool{false, true} {
			_, err := g.invoke(t.Context(), &agent.Tool{Name: "slow", Timeout: time.Second}, tool.Call{Write: write})
			if err == nil || tool.IsTemporary(err) == write || tool.IsHarmless(err) == write {
				t.Errorf("write %v: got %v, temporary %v", write, err, tool.IsTemporary(err))
			}
		}
	})
}
