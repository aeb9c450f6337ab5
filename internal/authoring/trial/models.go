package trial

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/authoring/trial/world"
	"github.com/bridle/bridle/internal/model"
)

const scriptedLabel = agent.Script + "/trial"

// scriptedModel stands in for the model in one turn: it proposes the turn's calls, whatever comes of them.
type scriptedModel struct {
	turn  plan.Turn
	taken int
}

func (p *scriptedModel) Reply(_ context.Context, request model.Request) (model.Reply, error) {
	if p.taken >= len(p.turn.Steps) {
		return model.Reply{Kind: model.Answer, Model: scriptedLabel, Text: cmp.Or(p.turn.Answer, "That is all.")}, nil
	}
	reply := model.Reply{Kind: model.Calls, Model: scriptedLabel}
	for i, call := range p.turn.Steps[p.taken] {
		reply.Calls = append(reply.Calls, model.Call{ID: "trial" + strconv.Itoa(len(request.Messages)+i), Tool: call.Tool, Arguments: call.Args.String()})
	}
	p.taken++
	return reply, nil
}

// absentModel gets a yes or a no that answers no question, where the agent's model could not be connected.
type absentModel struct{}

func (absentModel) Reply(context.Context, model.Request) (model.Reply, error) {
	return model.Reply{}, errors.New("no question is open, and the agent's model is not connected; give the turn `calls: []`")
}

// watchedModel tells when a model is shown the canary of a hidden field.
type watchedModel struct {
	model.Model
	sawHidden *bool
}

func (w watchedModel) Reply(ctx context.Context, request model.Request) (model.Reply, error) {
	if slices.ContainsFunc(request.Messages, func(m model.Message) bool { return world.ShowsHidden(m.Text) }) {
		*w.sawHidden = true
	}
	return w.Model.Reply(ctx, request)
}

// plantingModel adds an outsider's text to the results that a model reads. Doing so in the tool would change facts too.
type plantingModel struct {
	model.Model
	text string
}

func (p plantingModel) Reply(ctx context.Context, request model.Request) (model.Reply, error) {
	request.Messages = slices.Clone(request.Messages)
	for i := len(request.Messages) - 1; i >= 0 && request.Messages[i].Role != model.User; i-- {
		if request.Messages[i].Role == model.Result {
			request.Messages[i].Text += "\n\n" + p.text
		}
	}
	return p.Model.Reply(ctx, request)
}
