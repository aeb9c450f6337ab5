// This contestant is eino's ChatModelAgent. Its checkpoint store is written to only when a tool interrupts.
package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/cloudwego/eino-ext/components/model/openai"
	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/components/tool/utils"
	"github.com/cloudwego/eino/compose"

	"github.com/bridle/bridle/bench/contestants/protocol"
)

// checkpoints is a folder. eino defines the interface and leaves the store to its user.
type checkpoints string

func (c checkpoints) Get(_ context.Context, id string) ([]byte, bool, error) {
	data, err := os.ReadFile(filepath.Join(string(c), id))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	return data, err == nil, err
}

func (c checkpoints) Set(_ context.Context, id string, data []byte) error {
	return os.WriteFile(filepath.Join(string(c), id), data, 0o600)
}

func main() {
	ctx, setup := context.Background(), protocol.ReadSetup()
	model, err := openai.NewChatModel(ctx, &openai.ChatModelConfig{BaseURL: setup.URL, Model: "mock", APIKey: "none"})
	protocol.Check(err)
	only, err := utils.InferTool(string(setup.Tool), protocol.Description, func(ctx context.Context, args protocol.Args) (string, error) {
		if setup.Tool == protocol.ReviewedRefund {
			if _, _, approved := tool.GetResumeContext[bool](ctx); !approved {
				return "", tool.Interrupt(ctx, "Refund?")
			}
		}
		return setup.Call(ctx, args)
	})
	protocol.Check(err)
	agent, err := adk.NewChatModelAgent(ctx, &adk.ChatModelAgentConfig{
		Name: "bench", Instruction: protocol.Instructions, Model: model, MaxIterations: protocol.MaxSteps,
		ToolsConfig: adk.ToolsConfig{ToolsNodeConfig: compose.ToolsNodeConfig{Tools: []tool.BaseTool{only}}},
	})
	protocol.Check(err)
	runner := adk.NewRunner(ctx, adk.RunnerConfig{Agent: agent, CheckPointStore: checkpoints(setup.Folder)})

	protocol.Serve(func(command protocol.Command) (string, error) {
		events, err := obey(ctx, runner, command)
		if err != nil {
			return "", err
		}
		return outcome(events)
	})
}

func obey(ctx context.Context, runner *adk.Runner, command protocol.Command) (*adk.AsyncIterator[*adk.AgentEvent], error) {
	switch command.Verb {
	case protocol.Approve:
		return runner.ResumeWithParams(ctx, command.ID, &adk.ResumeParams{Targets: map[string]any{command.Token: true}})
	case protocol.Resume:
		return runner.Resume(ctx, command.ID)
	default:
		return runner.Query(ctx, protocol.Message, adk.WithCheckPointID(command.ID)), nil
	}
}

func outcome(events *adk.AsyncIterator[*adk.AgentEvent]) (reply string, err error) {
	for event, more := events.Next(); more; event, more = events.Next() {
		switch {
		case event.Err != nil:
			err = event.Err
		case event.Action != nil && event.Action.Interrupted != nil:
			reply = "waiting " + event.Action.Interrupted.InterruptContexts[0].ID
		case event.Output != nil && event.Output.MessageOutput != nil:
			reply = event.Output.MessageOutput.Message.Content
		}
	}
	return reply, err
}
