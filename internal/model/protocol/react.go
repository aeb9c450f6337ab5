package protocol

import (
	"strings"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/modeltext"
)

// react is the Thought, Action, Observation protocol.
type react struct{}

// The form is taught by examples, since a small model copies a description of a line as if it were the line.
// One shows a failure, which such a model otherwise meets by repeating its action.
const (
	howToAnswer = `Begin every reply with a "Thought:" line, and then write a "Final Answer:" line with your reply to the user.`

	howToAct = `Begin every reply with "Thought:". To use a tool, write a Thought, an Action and an Action Input, and stop. ` +
		`The result comes back to you as an Observation. When you have what you need, or cannot get it, write a Thought and a Final Answer.`

	examples = `Two examples, with a made-up tool.

User: Is it raining in Oslo?
Thought: I need the weather in Oslo.
Action: get_weather
Action Input: {"city": "Oslo"}
Observation: {"rain": false}
Thought: I have the result.
Final Answer: No, it is dry in Oslo.

User: And in Atlantis?
Thought: I need the weather in Atlantis.
Action: get_weather
Action Input: {"city": "Atlantis"}
Observation: {"status": "tool_error", "error": "no such city"}
Thought: That did not go through, so I say why.
Final Answer: I could not find out: there is no such city.`
)

// Instructions implements textchat.Protocol.
func (react) Instructions(tools []model.Tool) string {
	if len(tools) == 0 {
		return howToAnswer
	}
	paragraphs := []string{howToAct, examples, "Your own actions are these, and no others:"}
	for _, tool := range tools {
		paragraphs = append(paragraphs, "Action: "+tool.Name+"\nAction Input: "+blankArguments(tool))
	}
	return modeltext.Paragraphs(paragraphs...)
}

// Reminder implements textchat.Protocol.
func (react) Reminder() string {
	return `Write that reply again. Begin with "Thought:". Then write either an "Action:" line and an "Action Input:" line, or a "Final Answer:" line.`
}

// Format stops the model where it would begin to invent a result.
func (react) Format([]model.Tool) model.Format {
	return model.Format{Stop: []string{"\nObservation:"}}
}

// WriteReply leaves out whatever the model wrote after its action, so that a guessed result is never seen again.
func (react) WriteReply(reply *model.Reply) string {
	var lines []string
	// Thought may hold reasoning too, which is not sent back.
	if thought := thoughtOf(reply.Raw); thought != "" {
		lines = append(lines, "Thought: "+thought)
	}
	for _, call := range reply.Calls {
		lines = append(lines, "Action: "+call.Tool, "Action Input: "+call.Arguments)
	}
	if len(reply.Calls) == 0 {
		lines = append(lines, "Final Answer: "+modeltext.Said(reply))
	}
	return strings.Join(lines, "\n")
}

// WriteResult implements textchat.Protocol.
func (react) WriteResult(_ *model.Call, result string) string { return "Observation: " + result }
