package runtime_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

const payer = `
version: 1
name: payer
tools:
  pay:
    tier: write
    rules: [{id: R1, then: ask}]
    http: {method: POST, url: "${PAY_URL}/pay", headers: {X-Tenant: "${PAY_TENANT}", Authorization: "Bearer ${PAY_KEY}"}}
  list: {tier: read, command: [ls], env: {PATH: "${PATH}", TOKENS: "${TOKENS_URL}"}}
  tell: {tier: read, http: {url: "${PAY_URL}/bot${PAY_KEY}/tell"}}
`

var dana = event.Reviewed{Answer: event.Approve, Person: event.Person{By: "dana"}}

// desk has a request that waits, made against a test backend and under guards.
type desk struct {
	t          *testing.T
	dir        string
	launch     event.Launch
	store      *store.Store
	test, live string
	paid       map[string]*atomic.Int32
	run        *fold.Run
}

func newDesk(t *testing.T) *desk {
	d := &desk{t: t, dir: t.TempDir(), paid: map[string]*atomic.Int32{}}
	d.test, d.live = d.backend(), d.backend()
	t.Setenv("PAY_URL", d.test)
	t.Setenv("PAY_TENANT", "north")
	t.Setenv("PAY_KEY", "first-key")
	t.Setenv("TOKENS_URL", "https://me:first@tokens.example/test?key=first")
	d.launch = event.Launch{File: d.write("agent.yaml", payer), Guards: d.write("guards.yaml", "guards: [{id: G, when: has(args.x), then: deny}]")}
	var err error
	d.store, err = store.Open(t.Context(), filepath.Join(d.dir, "ledger.db"), store.Options{Create: true})
	testkit.Check(t, err)
	t.Cleanup(func() { testkit.Check(t, d.store.Close()) })
	opened, _ := d.open()
	d.run, err = opened.Loop.Start(t.Context(), d.store, loop.Turn{Call: &model.Call{Tool: "pay", Arguments: "{}"}, Launch: opened.Launch})
	testkit.Check(t, err)
	return d
}

func (d *desk) backend() string {
	count := new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { count.Add(1) }))
	d.t.Cleanup(server.Close)
	d.paid[server.URL] = count
	return server.URL
}

func (d *desk) write(name, text string) string {
	path := filepath.Join(d.dir, name)
	testkit.Check(d.t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (d *desk) open() (*runtime.Agent, *runtime.Runtime) {
	launch := runtime.Through(runtime.Library, d.launch)
	loaded, err := runtime.Read(launch, filepath.Join(d.dir, "ledger.db"), agent.Options{})
	testkit.Check(d.t, err)
	opened, err := runtime.Open(loaded, runtime.Settings{Launch: launch}, runtime.ModelUnused)
	testkit.Check(d.t, err)
	d.t.Cleanup(func() { testkit.Check(d.t, opened.Close()) })
	return opened, &runtime.Runtime{Store: d.store, AgentFor: func(context.Context, *fold.Run) (*runtime.Agent, error) { return opened, nil }}
}

func TestARunKeepsItsBackendsAndGuards(t *testing.T) {
	for cause, change := range map[string]func(*desk){
		"${PAY_URL}":              func(d *desk) { d.t.Setenv("PAY_URL", d.live) },
		"${PAY_TENANT}":           func(d *desk) { d.t.Setenv("PAY_TENANT", "south") },
		"another backend for pay": func(d *desk) { d.write("agent.yaml", strings.Replace(payer, "${PAY_URL}", d.live, 1)) },
		"under the guards":        func(d *desk) { d.launch.Guards = "" },
		"backend for pay":         func(d *desk) { d.write("agent.yaml", strings.Replace(payer, "}/pay", "}/live/pay", 1)) },
		"${TOKENS_URL}":           func(d *desk) { d.t.Setenv("TOKENS_URL", "https://tokens.example/live") },
		"another file than": func(d *desk) {
			testkit.Check(d.t, os.Remove(d.launch.File))
			d.launch.File = d.write("live.yaml", strings.Replace(payer, "R1", "R2", 1))
		},
		"another file": func(d *desk) { d.launch.File = d.write("staging.yaml", payer+"limits: {steps: 2}") },
	} {
		t.Run(cause, func(t *testing.T) {
			d := newDesk(t)
			change(d)
			opened, r := d.open()
			run, err := r.Review(t.Context(), d.run.Requests[0].ID, dana)
			testkit.Is(t, err, runtime.ErrOtherSetup)
			testkit.Contains(t, err.Error(), cause)
			testkit.Equal(t, len(run.OpenRequests()), 1)
			stranded, err := r.Stranded(t.Context(), opened)
			testkit.Check(t, err)
			testkit.Equal(t, strings.Join(stranded, " "), run.ID)

			_, err = r.Move(t.Context(), run.ID, dana.Person)
			testkit.Check(t, err)
			_, err = r.Resume(t.Context(), run.ID, 0)
			testkit.Check(t, err)
			testkit.Equal(t, d.paid[d.test].Load()+d.paid[d.live].Load(), 0)
		})
	}
}

func TestPolicyEditsAndNewCredentialsApplyToAWaitingRun(t *testing.T) {
	for want, change := range map[string]func(*desk){
		"answered: executed": func(d *desk) {
			d.t.Setenv("PAY_KEY", "second-key")
			d.t.Setenv("TOKENS_URL", "https://me:second@tokens.example/test?key=second")
			d.t.Setenv("PATH", os.Getenv("PATH")+string(os.PathListSeparator)+d.dir)
			d.t.Setenv("PAY_URL", strings.Replace(d.test, "://", "://user:password@", 1))
			testkit.Check(d.t, os.Rename(d.launch.File, filepath.Join(d.dir, "moved.yaml")))
			d.launch.File = filepath.Join(d.dir, "moved.yaml")
		},
		"answered: denied/G": func(d *desk) { d.write("guards.yaml", "guards: [{id: G, then: deny}]") },
		"answered: denied/R1": func(d *desk) {
			d.write("agent.yaml", strings.Replace(payer, "then: ask", "then: deny", 1)+"  look: {tier: read, http: {url: '"+d.live+"'}}")
		},
	} {
		t.Run(want, func(t *testing.T) {
			d := newDesk(t)
			change(d)
			_, r := d.open()
			run, err := r.Review(t.Context(), d.run.Requests[0].ID, dana)
			testkit.Check(t, err)
			testkit.Expect(t, run, want)
		})
	}
}

func TestAMoveVoidsAnApprovalForTheBackendBefore(t *testing.T) {
	d := newDesk(t)
	_, r := d.open()
	r.Schedule = func(*fold.Run) {}
	_, err := r.Review(t.Context(), d.run.Requests[0].ID, dana)
	testkit.Check(t, err)

	t.Setenv("PAY_URL", d.live)
	_, r = d.open()
	_, err = r.Resume(t.Context(), d.run.ID, 0)
	testkit.Is(t, err, runtime.ErrOtherSetup)
	_, err = r.Move(t.Context(), d.run.ID, dana.Person)
	testkit.Check(t, err)
	run, err := r.Resume(t.Context(), d.run.ID, 0)
	testkit.Check(t, err)
	testkit.Expect(t, run, "approval: waiting/R1")
	run, err = r.Review(t.Context(), run.OpenRequests()[0].ID, dana)
	testkit.Check(t, err)
	testkit.Expect(t, run, "answered: executed")
	testkit.Equal(t, [...]int32{d.paid[d.test].Load(), d.paid[d.live].Load()}, [...]int32{0, 1})
}
