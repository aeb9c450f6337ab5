package bridle_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/bridle/bridle"
	"github.com/bridle/bridle/internal/test/servertest"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestAnAnswerIsHeardAsItIsWritten(t *testing.T) {
	w := servertest.New(t)
	model := w.Talking("")
	model.Call("account", "{}", "One moment.").Say("It is 4111 1111", servertest.Pause, " 2222 3333. Or 4")
	store, err := bridle.Open(t.Context(), filepath.Join(t.TempDir(), "ledger.db"))
	testkit.Check(t, err)
	defer store.Close()
	agent, err := bridle.Load(store, w.Dir, bridle.Options{})
	testkit.Check(t, err)
	defer agent.Close()

	var heard []string
	ctx := bridle.WithDeltas(t.Context(), func(delta bridle.Delta) {
		if delta.Reset {
			heard = append(heard, "reset")
			return
		}
		if heard = append(heard, delta.Text); delta.Text == "It is" {
			model.GoOn()
		}
	})
	run, err := agent.Run(ctx, bridle.Turn{Message: "My card?"})
	testkit.Check(t, err)
	testkit.Equal(t, strings.Join(heard, "|"), "One moment.|reset|It is| •••. Or| 4")
	testkit.Equal(t, run.Answer, "It is 4111 1111 2222 3333. Or 4")
}
