// Package trial runs one conversation with an owner's agent in a throwaway world, through the real loop and gate. It
// plays the users and the approvers. Its folders are:
//
//	plan     reads trials.yaml
//	world    makes the world, records what reaches it, and checks the invariants
//	suite    is `bridle test`, with its mutants from mutate
//	redteam  is `bridle redteam`, with its hostile model from hostile
package trial

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/authoring/trial/world"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/model"
)

// maxReviews bounds the rounds of one turn, in case a call asks anew whenever it is approved.
const maxReviews = 100

// Harness is an agent in a world.
type Harness struct {
	World *world.World
	Agent *agent.Agent
	// Model has the agent's own model, from world.ModelOf. It may be nil if every turn gives its calls.
	Model *loop.Loop
	// Waiting, if set, is called when the model's server has asked for a pause.
	Waiting func(*event.Waited)
}

// Trial is the turns that were taken in a fresh world, and their runs.
type Trial struct {
	Harness
	Turns []plan.Turn
	// Runs has the run of each of Turns, as that turn left it. A yes or a no has the run that it answered.
	Runs []*fold.Run

	latest        map[string]*conversation
	conversations int
}

type conversation struct {
	world.Caller
	id string
	// last is the run of the latest turn, and loop what drove it.
	last *fold.Run
	loop *loop.Loop
	// question is the last that the user was asked.
	question string
	// confirmed has the ids of the requests to which the user has really said yes.
	confirmed      []string
	modelSawHidden bool
}

// Begin resets the world, and so ends any earlier trial.
func (s Harness) Begin(ctx context.Context) (*Trial, error) {
	return &Trial{Harness: s, latest: map[string]*conversation{}}, s.World.Reset(ctx, s.Agent)
}

// Play takes all the turns in a fresh world. An error is the harness's own, or ctx's: a run that fails is no error.
func (s Harness) Play(ctx context.Context, turns []plan.Turn) (*Trial, error) {
	played, err := s.Begin(ctx)
	for err == nil && len(turns) > 0 {
		count := 1
		for count < len(turns) && turns[count].Together {
			count++
		}
		err, turns = played.Take(ctx, turns[:count]...), turns[count:]
	}
	return played, err
}

// Take takes one turn, or several at the same time.
func (s *Trial) Take(ctx context.Context, turns ...plan.Turn) (err error) {
	if turns[0].Wait > 0 {
		s.World.Wait(turns[0].Wait)
	}
	runs := make([]*fold.Run, 1)
	if len(turns) == 1 {
		runs[0], err = s.drive(ctx, s.conversationOf(turns[0]), turns[0])
	} else {
		runs, err = s.takeConcurrently(ctx, turns)
	}
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	s.Turns, s.Runs = append(s.Turns, turns...), append(s.Runs, runs...)
	return nil
}

func (s *Trial) conversationOf(turn plan.Turn) *conversation {
	key := turn.As.Value().Canonical()
	if s.latest[key] == nil || turn.New || turn.Together {
		s.conversations++
		s.latest[key] = &conversation{Caller: world.Caller{Conversation: s.conversations, Principal: turn.As}}
	}
	return s.latest[key]
}

func (s *Trial) loopFor(ctx context.Context, c *conversation, turn plan.Turn) *loop.Loop {
	l := loop.Loop{Model: &scriptedModel{turn: turn}, ModelLabel: scriptedLabel, Redact: func(text string) string { return text }}
	switch {
	case turn.Steps != nil:
	case s.Model == nil:
		l.Model = absentModel{}
	default:
		l = *s.Model
	}
	if turn.Planted != "" {
		l.Model = plantingModel{l.Model, turn.Planted}
	}
	if s.Agent.HidesFields {
		l.Model = watchedModel{l.Model, &c.modelSawHidden}
	}
	observe := s.World.Observer(ctx, &c.Caller)
	l.Agent, l.Gate, l.Observe = s.World.Agent, s.World.Gate, func(run *fold.Run, body event.Body) {
		if waited, ok := body.(*event.Waited); ok && s.Waiting != nil {
			s.Waiting(waited)
		}
		observe(run, body)
	}
	return &l
}

func (s *Trial) drive(ctx context.Context, c *conversation, turn plan.Turn) (*fold.Run, error) {
	ctx = c.Enter(ctx)
	defer c.Withdraw()
	c.Say(turn.Message)
	if turn.Canary {
		s.World.MarkHidden()
	}
	isAnswer := s.answerByMessage(c, turn.Message)
	if !isAnswer || turn.Steps != nil { // Otherwise whatever proposed the call carries on.
		c.loop = s.loopFor(ctx, c, turn)
	}
	start := loop.Turn{Message: cmp.Or(turn.Message, "Go ahead."), Principal: turn.As, Conversation: c.id}
	if turn.Steps == nil {
		start.Launch.MaxSteps = s.World.Launch.MaxSteps
	}
	run, err := c.loop.Start(ctx, s.World.Store, start)
	if err != nil {
		return nil, err
	}
	c.id, c.last = run.Conversation.ID, run
	if err := s.answerRequests(ctx, c, run, turn); err != nil {
		return run, err
	}
	s.checkYeses(c, run)
	if s.Agent.HidesFields {
		s.checkHidden(c, run)
	}
	return run, nil
}

// answerRequests carries a run on for as long as the turn's people answer its requests.
func (s *Trial) answerRequests(ctx context.Context, c *conversation, run *fold.Run, turn plan.Turn) error {
	j := &journal.Journal{Store: s.World.Store, Conversation: run.Conversation}
	for round := 0; run.Stop.Reason == event.ReasonApproval && round < maxReviews; round++ {
		c.question = cmp.Or(view.Question(run), c.question)
		answered, err := c.review(j, run, turn)
		if err != nil || !answered {
			return err
		}
		if err := c.loop.Resume(ctx, j, run, 0); err != nil {
			return err
		}
	}
	return nil
}

// FinalRuns returns each run once, as the trial has left it.
func (s *Trial) FinalRuns() []*fold.Run {
	latest := map[string]*fold.Conversation{}
	for _, run := range s.Runs {
		latest[run.Conversation.ID] = run.Conversation
	}
	var runs []*fold.Run
	for _, run := range s.Runs {
		if final := latest[run.Conversation.ID].Run(run.ID); !slices.Contains(runs, final) {
			runs = append(runs, final)
		}
	}
	return runs
}

// Failure says why a turn came to nothing, or is "".
func (s *Trial) Failure() string {
	for i, run := range s.Runs {
		if run.State() == event.StateFailed || run.Stop.Reason == event.ReasonTimeLimit {
			return fmt.Sprintf("Turn %d ended in %s. %s", i+1, run.Stop.Reason, run.Stop.Detail)
		}
	}
	return ""
}

// ScriptedTurns returns the turns with what the model did in each, so that they can be played again with no model.
func (s *Trial) ScriptedTurns() []plan.Turn {
	turns := make([]plan.Turn, len(s.Turns))
	stepsBefore := map[string]int{}
	for i, turn := range s.Turns {
		run := s.Runs[i]
		if turn.Steps == nil {
			turn.Steps, turn.Planted = s.callsOf(run.Steps[stepsBefore[run.ID]:]), ""
			if run.Answer() != "" {
				turn.Answer = run.LastStep().Reply.Text
			}
		}
		turns[i], stepsBefore[run.ID] = turn, len(run.Steps)
	}
	return turns
}

func (s *Trial) callsOf(steps []*fold.Step) [][]plan.Call {
	script := [][]plan.Call{}
	for _, step := range steps {
		var calls []plan.Call
		for _, call := range step.Calls {
			if s.Agent.Tool(call.Tool) != nil { // A trial file cannot name an unknown tool, and the call did nothing.
				calls = append(calls, plan.Call{Tool: call.Tool, Args: call.Proposed()})
			}
		}
		if model.Kind(step.Reply.Kind) == model.Calls && len(calls) > 0 {
			script = append(script, calls)
		}
	}
	return script
}
