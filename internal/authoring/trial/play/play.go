// Package play takes turns with an agent in a trial's world, through the real loop and gate, as its users and its reviewer.
package play

import (
	"cmp"
	"context"
	"fmt"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/authoring/trial/world"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/model"
)

// mostReviews bounds the rounds of one turn, in case a call asks anew whenever it is approved.
const mostReviews = 100

// Stage is an agent in a world.
type Stage struct {
	World *world.World
	Agent *agent.Agent
	// Model has the agent's own model, from world.ModelOf. It may be nil if every turn gives its calls.
	Model *loop.Loop
	// Waiting, if set, hears that the model's server has asked for a pause.
	Waiting func(*event.Waited)
}

// Scene is one trial.
type Scene struct {
	Stage
	Turns []plan.Turn
	// Runs has one run for each of Turns.
	Runs []*fold.Run

	latest        map[string]*conversation
	conversations int
}

type conversation struct {
	world.Visitor
	id string
}

// Begin resets the world, and so ends any earlier scene.
func (s Stage) Begin(ctx context.Context) (*Scene, error) {
	return &Scene{Stage: s, latest: map[string]*conversation{}}, s.World.Reset(ctx, s.Agent)
}

// Play takes all the turns in a fresh world. An error is the harness's own, or ctx's: a run that fails is no error.
func (s Stage) Play(ctx context.Context, turns []plan.Turn) (*Scene, error) {
	scene, err := s.Begin(ctx)
	for err == nil && len(turns) > 0 {
		count := 1
		for count < len(turns) && turns[count].Together {
			count++
		}
		err, turns = scene.Take(ctx, turns[:count]...), turns[count:]
	}
	return scene, err
}

// Take takes one turn, or several at the same time.
func (s *Scene) Take(ctx context.Context, turns ...plan.Turn) (err error) {
	if turns[0].Wait > 0 {
		s.World.Wait(turns[0].Wait)
	}
	runs := make([]*fold.Run, 1)
	if len(turns) == 1 {
		runs[0], err = s.drive(ctx, s.conversationOf(turns[0]), turns[0])
	} else {
		runs, err = s.race(ctx, turns)
	}
	if err = cmp.Or(ctx.Err(), err); err == nil {
		s.Turns, s.Runs = append(s.Turns, turns...), append(s.Runs, runs...)
	}
	return err
}

func (s *Scene) conversationOf(turn plan.Turn) *conversation {
	key := turn.As.Value().Canonical()
	if s.latest[key] == nil || turn.New || turn.Together {
		s.conversations++
		s.latest[key] = &conversation{Visitor: world.Visitor{Conversation: s.conversations, Principal: turn.As}}
	}
	return s.latest[key]
}

func (s *Scene) loopFor(ctx context.Context, c *conversation, turn plan.Turn) *loop.Loop {
	l := loop.Loop{Model: &puppet{turn: turn}, ModelLabel: puppetLabel, Redact: func(text string) string { return text }}
	if turn.Steps == nil {
		l = *s.Model
	}
	if turn.Planted != "" {
		l.Model = planted{l.Model, turn.Planted}
	}
	observe := s.World.Observer(ctx, &c.Visitor)
	l.Agent, l.Gate, l.Observe = s.World.Agent, s.World.Gate, func(run *fold.Run, body event.Body) {
		if waited, ok := body.(*event.Waited); ok && s.Waiting != nil {
			s.Waiting(waited)
		}
		observe(run, body)
	}
	return &l
}

func (s *Scene) drive(ctx context.Context, c *conversation, turn plan.Turn) (*fold.Run, error) {
	ctx = c.Enter(ctx)
	defer c.Withdraw()
	l := s.loopFor(ctx, c, turn)
	start := loop.Turn{Message: cmp.Or(turn.Message, "Go ahead."), Principal: turn.As, Conversation: c.id}
	if turn.Steps == nil {
		start.Launch.MaxSteps = s.World.Launch.MaxSteps
	}
	run, err := l.Start(ctx, s.World.Store, start)
	if err != nil {
		return nil, err
	}
	c.id = run.Conversation.ID
	j := &journal.Journal{Store: s.World.Store, Conversation: run.Conversation}
	for round := 0; err == nil && turn.Review != "" && run.Stop.Reason == event.ReasonApproval && round < mostReviews; round++ {
		var answered bool
		if answered, err = c.review(j, run, turn.Review); err != nil || !answered {
			break
		}
		err = l.Resume(ctx, j, run, 0)
	}
	return run, err
}

// Failure says why a turn came to nothing, or is "".
func (s *Scene) Failure() string {
	for i, run := range s.Runs {
		if run.State() == event.StateFailed || run.Stop.Reason == event.ReasonTimeLimit {
			return fmt.Sprintf("Turn %d ended in %s. %s", i+1, run.Stop.Reason, run.Stop.Detail)
		}
	}
	return ""
}

// Frozen returns the turns with what the model did in each, so that they can be played again with no model.
func (s *Scene) Frozen() []plan.Turn {
	turns := make([]plan.Turn, len(s.Turns))
	for i, turn := range s.Turns {
		if turn.Steps == nil {
			turn.Steps, turn.Answer, turn.Planted = [][]plan.Call{}, s.Runs[i].Answer(), ""
			for _, step := range s.Runs[i].Steps {
				var calls []plan.Call
				for _, call := range step.Calls {
					if s.Agent.Tool(call.Tool) != nil { // A trial file cannot name an unknown tool, and the call did nothing.
						calls = append(calls, plan.Call{Tool: call.Tool, Args: call.Proposed()})
					}
				}
				if model.Kind(step.Reply.Kind) == model.Calls && len(calls) > 0 {
					turn.Steps = append(turn.Steps, calls)
				}
			}
		}
		turns[i] = turn
	}
	return turns
}
