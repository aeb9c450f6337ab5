package servertest

import (
	"os"
	"path/filepath"

	"github.com/bridle/bridle/internal/test/testkit"
)

const callersAgent = `
version: 1
name: refunds
limits: {lock_wait: 100ms}
tools:
  read_mail: {tier: read, caller: true, hide: [secret]}
  pay:
    tier: write
    caller: true
    trusted: true
    timeout: 30s
    hide: [fee]
    parameters: {type: object, properties: {amount: {type: number}, memo: {type: string}}, required: [amount]}
    bind: {customer: "{{ principal.id }}"}
    rules:
      - {id: unlucky, when: args.amount == 13, then: deny, reason: That is unlucky.}
      - {id: large, when: args.amount > 500, then: ask}
      - {id: sure, when: args.amount > 100 && args.amount <= 500, then: ask_user}
      - {id: exact, when: args.amount == 99, then: allow, set: {amount: "{{ 0.1 + 9007199254740993 }}"}}
      - {id: fine, then: allow}
`

// Callers replaces the example with an agent whose tools the caller runs: read_mail, and pay, which denies 13, asks the user
// above 100 and an approver above 500, and turns 99 into a number that no float holds.
func (w *World) Callers() *World {
	w.t.Helper()
	testkit.Check(w.t, os.WriteFile(filepath.Join(w.Dir, "agent.yaml"), []byte(callersAgent), 0o600))
	return w
}
