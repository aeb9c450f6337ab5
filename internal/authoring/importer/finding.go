// Package importer writes the tools of an MCP server or an OpenAPI spec into an agent file, and keeps them in step with it.
package importer

import (
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/bridle/bridle/internal/base/exact"
)

// Outcome is what came of a tool.
type Outcome string

// The outcomes.
const (
	Added     Outcome = "added"
	Pinned    Outcome = "pinned"
	Unchanged Outcome = "unchanged"
	Updated   Outcome = "updated"
	// Changed is a change that waits for a person.
	Changed  Outcome = "changed"
	Accepted Outcome = "accepted"
	Gone     Outcome = "gone"
	LeftOut  Outcome = "left_out"
)

// Finding is one tool's part in the report.
type Finding struct {
	Tool string `json:"tool"`
	// Operation is like "GET /orders", for a tool from a spec.
	Operation string  `json:"operation,omitempty"`
	Outcome   Outcome `json:"outcome"`
	Note      string  `json:"note,omitempty"`
	// Diff goes from the file's text to the source's, and Code accepts that change and no other.
	Diff string `json:"diff,omitempty"`
	Code string `json:"code,omitempty"`
}

func diffOf(before, source, after string) string {
	_, changes, _ := strings.Cut(string(diff.Diff("file", []byte(before), source, []byte(after))), "\n")
	return changes
}

func codeOf(tool, pin string) string { return exact.NewStrings([]string{tool, pin}).Digest()[:16] }
