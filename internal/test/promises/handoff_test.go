package promises

import (
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/test/testkit"
	"github.com/bridle/bridle/internal/tool/builtin"
)

const handOffAgent = `
version: 1
name: desk
tools:
  pay: {tier: write, function: pay}
  order: {tier: write, function: order, rules: [{id: sure, then: ask_user}]}
  hand_off: {tier: write, builtin: hand_off, rules: [{id: always, then: allow}]}
`

func TestNoModelIsAskedWhilePeopleHaveTheConversation(t *testing.T) {
	path := filepath.Join(t.TempDir(), "agent.yaml")
	testkit.Check(t, os.WriteFile(path, []byte(handOffAgent), 0o600))
	a, err := agent.Load(path, agent.Options{AnyFunction: true, Builtins: builtin.Signatures()})
	testkit.Check(t, err)
	w, dana := testkit.NewWith(t, a), event.Person{By: "dana"}
	handOff, pay, order := testkit.Call("hand_off", `{"summary": "Help."}`), testkit.Call("pay", "{}"), testkit.Call("order", "{}")
	replies := []model.Reply{testkit.Answer("Hello."), testkit.Answer("Bye."), testkit.Step(handOff), testkit.Step(pay), testkit.Step(order),
		testkit.Step(handOff, order), testkit.Step(pay, handOff)}
	handedBack := 0
	for seed := range uint64(12) {
		random, turn := rand.New(rand.NewPCG(seed, 0)), testkit.Turn("ann", "Hi.")
		turn.Conversation = w.Play(turn).Conversation.ID
		read := func() *journal.Journal {
			j, err := journal.Open(t.Context(), w.Store, turn.Conversation)
			testkit.Check(t, err)
			return j
		}
		w.Loop.Model = testkit.ModelFunc(func(_ context.Context, request model.Request) (model.Reply, error) {
			if read().HandOff != nil || request.Messages[len(request.Messages)-1].Role == model.Assistant {
				t.Fatalf("seed %d: the model was asked out of turn", seed)
			}
			return replies[random.IntN(len(replies))], nil
		})
		for range 25 {
			j := read()
			switch move := random.IntN(6); {
			case move == 0 && j.HandOff != nil:
				testkit.Check(t, loop.HandBack(j, dana))
				handedBack++
			case move == 1 && j.HandOff != nil: // A yes to a person confirms nothing of bridle's.
				testkit.Check(t, loop.Reply(j, "Is that all?", dana))
				ordered := w.Backend.Count("order")
				turn.Message = "yes"
				w.Play(turn)
				testkit.Equal(t, w.Backend.Count("order"), ordered)
			case move == 2:
				for _, run := range j.Runs {
					if open := run.OpenRequests(); len(open) > 0 && open[0].IsForApprover() {
						w.Approve(run, "")
						break
					}
				}
			default:
				turn.Message = []string{"yes", "More."}[random.IntN(2)]
				w.Play(turn)
			}
		}
		w.Loop.Model = w.Model
	}
	testkit.Equal(t, handedBack > 10, true)
}
