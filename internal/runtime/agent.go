package runtime

import (
	"errors"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/loop"
)

// Read loads the agent file of a launch, and checks that its model cannot reach the policy or the store. It starts nothing.
func Read(launch event.Launch, storePath string, options agent.Options) (*agent.Agent, error) {
	options.Guards = launch.Guards
	loaded, err := Load(launch.File, options)
	if err != nil {
		return nil, err
	}
	if err := CheckReach(loaded, launch.EnvFile, storePath); err != nil {
		return nil, err
	}
	return loaded, nil
}

// ModelUse says whether a door asks a model.
type ModelUse int

// The uses.
const (
	ModelRequired ModelUse = iota
	// ModelOptional is for a door that also takes calls from an agent built elsewhere.
	ModelOptional
	// ModelOfHost is for a door that offers the tools to somebody else's model.
	ModelOfHost
	ModelUnused
)

// Agent is an agent that is ready to run at one door. It must be closed.
type Agent struct {
	// Loop drives only the runs that CanDrive lets it.
	Loop   *loop.Loop
	Launch event.Launch

	connection *Connection
}

// Open connects an agent that Read gave to its tools and its model.
func Open(loaded *agent.Agent, settings Settings, use ModelUse) (*Agent, error) {
	connection, err := Connect(loaded, settings)
	if err != nil {
		return nil, err
	}
	setup := connection.setup() // before the model's settings are read, which may change
	a := &Agent{Launch: settings.Launch, connection: connection}
	a.Launch.File = loaded.Path
	hasModel := loaded.Model != nil || settings.Launch.ModelFlag != ""
	switch {
	case use == ModelRequired || (use == ModelOptional && hasModel):
		a.Loop, err = connection.Loop()
	case use == ModelUnused: // Nobody reads the tools' descriptions, so no server is started for them.
		a.Loop = connection.direct()
	default:
		a.Loop = connection.Direct()
	}
	if err != nil {
		return nil, errors.Join(err, connection.Close())
	}
	a.Loop.Setup, a.Loop.MayDrive = setup, a.CanDrive
	return a, nil
}

// At returns the agent as another door of the same process uses it. Only the original is closed.
func (a *Agent) At(door string) *Agent {
	other := &Agent{Loop: new(*a.Loop), Launch: Through(door, a.Launch)}
	other.Loop.MayDrive = other.CanDrive
	return other
}

// Close closes the agent's databases, and stops its servers.
func (a *Agent) Close() error { return a.connection.Close() }
