package gateway

import (
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
)

const (
	callAgain = "This has not been done: a person must approve it first. Tell the user the approval's id, then make exactly " +
		"the same call again. It runs only when you do, and only once."
	callLater = "This is approved, but could not be carried out just now, and nothing was done. Make exactly the same call again later."
	forgotten = "Nobody knows whether this was done, because the records were restored from a backup. Do not make the call again. " +
		"Tell the user that a person must look into this run."
	doneOnce = "This is the same as an earlier call, and the two were carried out once between them."
)

func text(words string) []mcp.Content { return []mcp.Content{&mcp.TextContent{Text: words}} }

func failed(words string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: text(words), IsError: true}
}

// result tells the host what a model of the agent's own would be told, which holds no facts.
func (tc *toolCall) result(own *fold.Call) *mcp.CallToolResult {
	call, words := own.Shared(), view.ForModel(own)
	result := &mcp.CallToolResult{IsError: call.Status != event.Executed}
	// A read that simply ran is told as its bare result, and anything else as an object with the status.
	var told exact.Value
	if call.Status != event.Executed || words != call.Result().Plain() {
		told, _ = exact.Parse(words) // A result that is nested as deep as JSON may be is left as it is.
	}
	switch {
	case !told.Has("status"):
	case call.MayBeForgotten:
		words = told.With("run", exact.NewString(call.Run.ID)).With("advice", exact.NewString(forgotten)).String()
	case call.Request.IsOpen():
		words = told.With("approval", exact.NewString(call.Request.ID)).With("advice", exact.NewString(callAgain)).String()
	case call.IsDeferred():
		words = told.With("advice", exact.NewString(callLater)).String()
	case call.Status == event.InDoubt:
		words = told.With("call", exact.NewString(call.ID)).String()
	case call.Status == event.Executed && !tc.ran:
		words = told.With("note", exact.NewString(doneOnce)).String()
	}
	if !tc.copyOriginal(call, result) {
		result.Content = text(words)
	} else if remarks := told.Without("result", "error", "advice"); len(remarks.Without("status", "review").Fields) > 0 {
		result.Content = append(result.Content, text(remarks.String())...)
	}
	return result
}

// copyOriginal fills a result in with an MCP tool's own, if this request ran the tool and the gate kept all that it gave.
func (tc *toolCall) copyOriginal(call *fold.Call, result *mcp.CallToolResult) bool {
	tc.mu.Lock()
	defer tc.mu.Unlock()
	if tc.tool == nil || len(tc.tool.Hide) > 0 || len(tc.tool.OutsideFields) > 0 { // The gate has screened its own copy, and no other.
		return false
	}
	if !tc.ran || tc.original.Get("content").Kind != exact.Array || call.Finish == nil || call.Finish.Cut || call.Finish.Status == event.InDoubt ||
		tc.original.Get("isError").IsTrue() != result.IsError {
		return false
	}
	var original mcp.CallToolResult
	if json.Unmarshal([]byte(exact.NewObject().With("content", tc.original.Get("content")).String()), &original) != nil {
		return false
	}
	result.Content = append([]mcp.Content{}, original.Content...)
	if structured := tc.original.Get("structuredContent"); !structured.IsZero() && structured.Kind != exact.Null {
		result.StructuredContent = structured
	}
	return true
}
