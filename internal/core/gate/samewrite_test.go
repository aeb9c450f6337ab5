package gate_test

import (
	"testing"
	"time"

	"github.com/bridle/bridle/internal/test/testkit"
	"github.com/bridle/bridle/internal/tool"
)

func TestWhichWritesCountAsARepeat(t *testing.T) {
	const (
		head = `
version: 1
name: shop
tools:
  get: {tier: read, hidden: true, trusted: true, function: f}
  mine: {tier: read, hidden: true, trusted: true, http: {url: "https://shop.example/{{ principal.id }}"}}
  pay:
    tier: write
    parameters: {type: object, properties: {id: {}, ids: {}, why: {}}}
    rules: [{id: fine, then: allow}]
    `
		function = "function: f\n    "
		byOrder  = `facts: {o: {tool: get, args: {id: "{{ args.id }}"}}}`
		each     = function + `facts: {o: {tool: get, each: args.ids, args: {id: "{{ item }}"}}}`
		ownURL   = `http: {method: POST, url: "https://shop.example/{{ principal.id }}"}` + "\n    "

		first, reworded, other = `{"id":5,"ids":[5],"why":"a"}`, `{"id":5,"ids":[5,6],"why":"b"}`, `{"id":7,"ids":[7],"why":"a"}`
		asks, runs, denied     = "approval: waiting/repeat", "answered: executed", "answered: denied/in_doubt"
	)
	for name, c := range map[string]struct{ setting, who, args, afterAccepted, afterDoubt string }{
		"a guard's fact":              {function + "\nguards: [{id: g, " + byOrder + ", when: has(o.paid), then: deny}]", "bob", reworded, asks, asks},
		"another fact of a guard":     {function + "\nguards: [{id: g, " + byOrder + ", when: has(o.paid), then: deny}]", "bob", other, runs, runs},
		"a lock":                      {function + "lock: args.id", "bob", reworded, asks, denied},
		"another lock":                {function + "lock: args.id", "ann", other, runs, runs},
		"the principal's fact":        {function + "facts: {o: {tool: mine}}", "ann", reworded, asks, denied},
		"another principal's fact":    {function + "facts: {o: {tool: mine}}", "bob", reworded, runs, runs},
		"the time":                    {function + `bind: {at: "{{ string(now) }}"}`, "bob", first, asks, denied},
		"the time and another's name": {function + `bind: {at: "{{ principal.id }} {{ string(now) }}"}`, "bob", first, runs, runs},
		"the time and another id":     {function + `bind: {id: "{{ args.id }} {{ string(now) }}", ids: 1}`, "bob", other, runs, runs},
		"one item":                    {each, "bob", reworded, asks, asks},
		"one item for another":        {each + "\n    " + `bind: {who: "{{ principal.id }}"}`, "bob", reworded, runs, runs},
		"one's own address":           {ownURL, "ann", first, asks, denied},
		"another's address":           {ownURL + byOrder, "bob", first, runs, runs},
		"another's fact is sent":      {`http: {method: POST, url: "https://shop.example/{{ o.id }}"}` + "\n    facts: {o: {tool: mine}}", "bob", first, runs, runs},
		"only a header differs":       {`http: {method: POST, url: "https://shop.example", headers: {X-By: "{{ principal.id }}"}}` + "\n    " + byOrder, "bob", first, asks, denied},
	} {
		t.Run(name, func(t *testing.T) {
			for failure, want := range map[error]string{nil: c.afterAccepted, errLost: c.afterDoubt} {
				inShop(t, head+c.setting, func(t *testing.T, w *testkit.World) {
					w.Backend.Returns("get", "{}")
					w.Backend.Returns("mine", `{"id":1}`)
					answers(w, "pay", tool.Result{Accepted: true}, failure)
					w.Propose("ann", testkit.Call("pay", first))
					w.Backend.Returns("pay", "{}")
					time.Sleep(time.Minute)
					testkit.Expect(t, w.Propose(c.who, testkit.Call("pay", c.args)), want)
				})
			}
		})
	}
}
