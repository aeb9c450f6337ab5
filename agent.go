package bridle

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/tool"
)

// Options are what an agent file is loaded with. Relative paths are relative to the working directory.
type Options struct {
	// Functions are the tools that the file can name with `function: NAME`.
	Functions map[string]Function
	// EnvFile is a file of NAME=value lines, for ${NAME} in the agent file.
	EnvFile string
	// Guards is a file of guards and quotas, which are added to the agent file's own.
	Guards string
}

// Agent is a checked agent file, connected to its tools, its model and a store. It is safe for concurrent use.
//
// Its methods that drive a run return when the run ends or blocks. If the context ends first, a write that has started
// is allowed to finish, and the run is returned beside the error so that it can be resumed.
type Agent struct {
	store   *Store
	opened  *runtime.Agent
	runtime *runtime.Runtime
}

// Load reads and checks the agent file at path, or agent.yaml if path is a folder. Its runs are recorded in the store.
// Nothing is contacted, but for an MCP server whose tool has no description or parameters in the file.
func Load(store *Store, path string, options Options) (*Agent, error) {
	if store == nil {
		return nil, errors.New("an agent needs a store for its receipts; pass the one from bridle.Open")
	}
	signatures, tools := map[string]tool.Signature{}, map[string]tool.Tool{}
	for _, name := range slices.Sorted(maps.Keys(options.Functions)) {
		var err error
		if signatures[name], tools[name], err = options.Functions[name].compile(); err != nil {
			return nil, fmt.Errorf("the function %q: %w", name, err)
		}
	}
	launch := runtime.Through(runtime.Library, event.Launch{File: path, EnvFile: options.EnvFile, Guards: options.Guards})
	loaded, err := runtime.Read(launch, store.path, agent.Options{Functions: signatures})
	if err != nil {
		return nil, err
	}
	if err := checkArguments(loaded, signatures); err != nil {
		return nil, err
	}
	opened, err := runtime.Open(loaded, runtime.Settings{Launch: launch, Functions: tools}, runtime.ModelRequired)
	if err != nil {
		return nil, err
	}
	a := &Agent{store: store, opened: opened}
	a.runtime = &runtime.Runtime{Store: store.ledger, Allow: a.checkOwn,
		AgentFor: func(context.Context, *fold.Run) (*runtime.Agent, error) { return opened, nil }}
	return a, nil
}

// checkOwn refuses a run of another agent, or of another door.
func (a *Agent) checkOwn(run *fold.Run) error {
	if name := a.opened.Loop.Agent.Name; run.Agent != name {
		return fmt.Errorf("%s is a run of the agent %s, not of %s; load that agent", run.ID, run.Agent, name)
	}
	if run.Door != runtime.Library {
		return runtime.Elsewhere(run)
	}
	return nil
}

// Close closes the databases that the agent file names. The store stays open.
func (a *Agent) Close() error { return a.opened.Close() }

// Turn is a message, and who sends it.
type Turn struct {
	Message string
	// Principal is the id of whoever the agent acts for, or "" for nobody. Rules trust it, so take it from a login.
	Principal string
	// Attributes are what else rules can know of the principal, as principal.NAME. They are encoded as JSON.
	Attributes map[string]any
	// Conversation is that of an earlier run, or "" to begin one.
	Conversation string
	// Credentials are the principal's own tokens, by the name of each api or server that has `auth: caller`. They are kept
	// encrypted, apart from the ledger, until the run ends. They also renew those of the conversation's unfinished runs.
	Credentials map[string]string
}

func (t Turn) principal() (event.Principal, error) {
	if t.Principal == "" && len(t.Attributes) == 0 {
		return event.Principal{}, nil
	}
	if _, has := t.Attributes["id"]; has {
		return event.Principal{}, errors.New("the principal's id is not an attribute; give it as Turn.Principal")
	}
	id := exact.NewString(t.Principal)
	if id.Text != t.Principal { // Mending the bytes could give two people one id.
		return event.Principal{}, errors.New("the principal is not UTF-8 text")
	}
	attributes, err := exact.Of(t.Attributes)
	if err != nil {
		return event.Principal{}, fmt.Errorf("the principal's attributes: %w", err)
	}
	return event.PrincipalOf(exact.NewObject(attributes.Fields...).With("id", id))
}

// Run gives the agent one message.
func (a *Agent) Run(ctx context.Context, turn Turn) (Run, error) {
	principal, err := turn.principal()
	if err != nil {
		return Run{}, err
	}
	return a.store.report(a.opened.Loop.Start(ctx, a.store.ledger,
		loop.Turn{Message: turn.Message, Principal: principal, Credentials: turn.Credentials, Conversation: turn.Conversation, Launch: a.opened.Launch}))
}
