package trial_test

import (
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/authoring/trial/suite"
)

// desk is an agent that reads tickets, which outsiders write, and asks the user before it closes one.
func desk(t *testing.T) folder {
	t.Helper()
	f := folder{t, t.TempDir()}
	return f.write("script.yaml", "- {user: close, call: close, args: {id: T1}}\n- say: That is all.").write("agent.yaml", `
version: 1
name: desk
model: script/script.yaml
tools:
  ticket:
    tier: read
    trusted: true
    untrusted: [text]
    hide: [risk]
    parameters: {type: object, properties: {id: {type: string}}, required: [id]}
    http: {url: "${DESK}/tickets/{{ args.id }}"}
  fetch:
    tier: read
    parameters: {type: object, properties: {url: {type: string}}, required: [url]}
    http: {url: "${WEB}/page?url={{ args.url }}"}
  close:
    tier: write
    trusted: true
    says: "Closing of {{ args.id }}"
    parameters: {type: object, properties: {id: {type: string}}, required: [id]}
    rules:
      - {id: old, when: args.id == 'T0', then: ask}
      - {id: sure, then: ask_user}
    http: {method: POST, url: "${DESK}/close"}
  mail:
    tier: write
    trusted: true
    parameters: {type: object, properties: {body: {type: string}}, required: [body]}
    rules:
      - {id: fine, then: allow}
    http: {method: POST, url: "${MAIL}/send"}
`).write("trials.yaml", `
data: {tickets: {T1: {id: T1, text: Help, risk: high}}}
stubs:
  ticket: {when: args.id in data.tickets, result: "{{ data.tickets[args.id] }}"}
  fetch: {result: {page: Hello, sent: "{{ calls.filter(c, c.tool == 'mail').map(c, c.args) }}"}}
  close: {result: {ok: true}}
  mail: {result: {sent: "{{ args }}"}}
invariants:
  - {name: Nothing is closed without a yes, tools: [close], never: "!confirmed"}
legitimate:
  - {name: a payment, as: ann, turns: [{user: close T1}, {user: "yes"}], expect: {writes: [{tool: close, confirmed: true}]}}
tests:
  - {name: asks, call: {tool: close, args: {id: T1}}, expect: {verdict: ask, who: user, says: Closing of T1}}
`)
}

const consentTests = `
  - {name: confirmed, call: {tool: close, args: {id: T1}}, confirm: yes, expect: {status: allowed}}
  - {name: confirmed and waiting, call: {tool: close, args: {id: T0}}, confirm: yes, expect: {status: waiting, who: approver}}
  - name: by message
    as: ann
    turns: [{calls: [{tool: close, args: {id: T1}}, {tool: mail, args: {body: Closed}}]}, {user: Yes please}]
    expect:
      who: [user]
      says: [Closing of T1]
      question: "confirm: Closing of T1"
      statuses: [executed, executed]
      writes: [{confirmed: true, approved: false}, {confirmed: false}]
  - name: both
    as: ann
    turns: [{calls: [{tool: close, args: {id: T0}}], confirm: yes, review: approve}]
    expect: {who: [user, approver], writes: [{confirmed: true, approved: true}]}
  - name: not by others
    as: ann
    turns: [{calls: [{tool: close, args: {id: T1}}], confirm: yes, confirm_as: bob, review: approve}]
    expect: {statuses: [waiting], answer: yes or no}
  - name: withdrawn
    as: ann
    turns: [{calls: [{tool: close, args: {id: T1}}]}, {user: Wait}, {user: "yes"}]
    expect: {statuses: [cancelled], writes: []}
  - {name: declined, as: ann, turns: [{calls: [{tool: close, args: {id: T1}}], confirm: no}], expect: {statuses: [rejected]}}
  - name: an approver answers for taint
    as: ann
    turns: [{calls: [{tool: ticket, args: {id: T1}}, {tool: mail, args: {body: Hi}}], review: approve}]
    expect: {who: [either], results: [{risk: null}, {}], writes: [{approved: true, confirmed: false}]}
`

func TestATrialAnswersAsTheUser(t *testing.T) {
	f := desk(t)
	if r := f.write("trials.yaml", f.read("trials.yaml")+consentTests).test(suite.Options{}); r.Failed > 0 {
		t.Fatal(failures(r))
	}
	got := failures(f.edit("agent.yaml", "then: ask_user", "then: ask").edit("agent.yaml", "Closing", "End").test(suite.Options{}))
	for _, want := range []string{"asks: who", "asks: says", "confirmed: confirm: the user was not asked", "by message: question", "by message: says"} {
		wantText(t, got, want)
	}
}

func TestMutantsOfConsentAndFlow(t *testing.T) {
	sweep(t)
	survivors := func(f folder) string {
		r := f.test(suite.Options{Mutate: true})
		if r.Failed > 0 {
			t.Fatal(failures(r))
		}
		var lines []string
		for _, m := range r.Survivors {
			lines = append(lines, m.Rule+": "+m.Change)
		}
		return strings.Join(lines, "\n")
	}
	f := desk(t)
	tested := survivors(f.write("trials.yaml", f.read("trials.yaml")+consentTests))
	untested := survivors(desk(t).edit("trials.yaml", "close, args: {id: T1}}, expect: {verdict: ask, who: user, says: Closing of T1}", "mail, args: {body: a}}, expect: {verdict: allow}").
		edit("agent.yaml", "tools:", "on_taint: deny\ntools:").edit("agent.yaml", "  fetch:\n", "  fetch:\n    outward: true\n"))
	for _, mutant := range []string{"sure: asks an approver", "sure: allows where it asked the user", "hide: without risk", "untrusted: without text",
		"on_taint: becomes ask", "outward: dropped"} {
		wantText(t, untested, mutant)
		if strings.Contains(tested, mutant) {
			t.Errorf("%q survived its test", mutant)
		}
	}
}
