package gate_test

import (
	"context"
	"testing"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

const reader = `version: 1
name: reader
guards: [{id: G1, tools: [guarded], facts: {flag: {tool: flag}}, when: flag.on, then: deny}]
quotas: [{id: Q1, tools: [counted], max: 1, then: deny}]
tools:
  flag: {tier: read, hidden: true, function: f}
  plain: {tier: read, function: f}
  guarded: {tier: read, function: f}
  counted: {tier: read, function: f}
  once: {tier: read, function: f, rules: [{id: R1, when: "size(run.calls) > 0", then: deny}]}
`

func TestAPlainReadSharesItsReplysCommitAndOthersAreJudgedInFull(t *testing.T) {
	w, commits := testkit.New(t, reader), 0
	w.Process = w.Spawn(store.Options{Commit: func(_ store.Durability, commit func() error) error {
		commits++
		return commit()
	}})
	testkit.Expect(t, w.Propose("ann", testkit.Call("plain", "{}")), "answered: executed")
	testkit.Equal(t, commits, 5) // the start, the reply with its receipt, the result, the answer and the ending

	w.Backend.Returns("flag", `{"on": true}`)
	testkit.Expect(t, w.Propose("ann", testkit.Call("plain", "{}"), testkit.Call("guarded", "{}")), "answered: executed denied/G1")
	testkit.Expect(t, w.Propose("ann", testkit.Call("counted", "{}")), "answered: executed")
	testkit.Expect(t, w.Propose("ann", testkit.Call("counted", "{}")), "answered: denied/Q1")
}

type interrupted struct {
	model.Model
	meanwhile func()
}

func (m *interrupted) Reply(ctx context.Context, request model.Request) (model.Reply, error) {
	if meanwhile := m.meanwhile; meanwhile != nil {
		m.meanwhile = nil
		meanwhile()
	}
	return m.Model.Reply(ctx, request)
}

func TestAReadIsJudgedOnWhatHappenedWhileTheModelThought(t *testing.T) {
	w := testkit.New(t, reader)
	first := w.Play(testkit.Turn("ann", "Hello."))
	w.Loop.Model = &interrupted{w.Model, func() {
		turn := testkit.Next(first, "")
		turn.Call = new(testkit.Call("plain", "{}"))
		w.Must(w.Start(t.Context(), turn))
	}}
	testkit.Expect(t, w.Play(testkit.Next(first, "Again."), testkit.Step(testkit.Call("once", "{}"))), "answered: denied/R1")
}

func TestALockedPrincipalsWriteKeepsNoLockWhileTheModelThinks(t *testing.T) {
	inShop(t, shop+"scorecard: {start: 0, lock_below: 0}", func(t *testing.T, w *testkit.World) {
		w.Propose("ann", wipe)
		thinking := &interrupted{Model: w.Model}
		thinking.meanwhile = func() { // Its first reply is the write, and its second the answer.
			thinking.meanwhile = func() {
				testkit.Expect(t, w.Must(startIn(t, w.Spawn(store.Options{}), "bob", refund("5"))()), "answered: executed")
			}
		}
		w.Loop.Model = thinking
		testkit.Expect(t, w.Propose("ann", refund("5")), "answered: locked")
		testkit.Equal(t, w.Backend.Count("refund"), 1)
	})
}
