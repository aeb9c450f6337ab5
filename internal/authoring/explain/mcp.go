package explain

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/tool"
)

// runLimits bound a run, and at the gateway each call is a run of its own.
var runLimits = []string{"steps", "calls_per_step", "calls", "tokens", "cost", "spending", "message_chars", "repeats", "repairs"}

// Gateway names what of the file cannot be enforced behind the MCP gateway, or is "".
func Gateway(a *agent.Agent) string {
	var unenforced []string
	note := func(has bool, what string) {
		if has {
			unenforced = append(unenforced, what)
		}
	}
	note(a.Instructions != "", "the instructions")
	note(a.Audit != nil, "the audit")
	file, _ := exact.Parse(a.Text) // It was written as JSON.
	for _, limit := range file.Get("limits").Names() {
		note(slices.Contains(runLimits, limit), "limits."+limit)
	}
	noteIn := func(what string, has func(*agent.Tool) bool) {
		names := namesWhere(a, has)
		note(len(names) > 0, what+" in "+strings.Join(names, ", "))
	}
	noteIn("the origin `user`", func(t *agent.Tool) bool { return t.Uses("origins") })
	noteIn("`identifies`", func(t *agent.Tool) bool { return t.Identifies != nil })
	note(slices.ContainsFunc(a.Offered(), AsksUser), "`ask_user` (an approver answers instead)")
	dependsOnTaint := slices.ContainsFunc(a.Offered(), func(t *agent.Tool) bool {
		return t.Uses("run.tainted") || (t.Tier == agent.Write && isStoppedByTaint(t))
	})
	note(dependsOnTaint && !a.AssumeTainted, "taint from what the host reads elsewhere (`assume_tainted: true` covers that)")
	if len(unenforced) == 0 {
		return ""
	}
	return "The MCP gateway sees no prompts or replies, so it cannot enforce " + list(unenforced) + "."
}

func callsServer(spec *tool.MCP) string {
	text := "Calls " + spec.Tool + " on the MCP server " + spec.Server.Name
	if spec.Pinned {
		return text + ", unless that has changed since it was pinned."
	}
	return text + "."
}

func serverWarnings(a *agent.Agent) []string {
	var found, unpinned, unchecked []string
	for _, t := range a.Tools {
		if t.MCP != nil && t.Tier != agent.Forbidden && !t.MCP.Pinned {
			unpinned = append(unpinned, t.Name)
			if t.MCP.LacksSchema {
				unchecked = append(unchecked, t.Name)
			}
		}
	}
	if len(unpinned) > 0 {
		found = append(found, "A server can change "+list(unpinned)+" unnoticed. Pin each tool with `bridle import mcp`.")
	}
	if len(unchecked) > 0 {
		found = append(found, "The parameters of "+list(unchecked)+" come from a server, so the names of arguments are checked only when a run begins.")
	}
	for _, server := range a.Servers {
		if server.Command != nil && slices.ContainsFunc(server.Command.Argv[min(1, len(server.Command.Argv)):], isFolderAbove(a.Path)) {
			found = append(found, fmt.Sprintf("The server %s is given a folder that holds this agent file, so its tools may reach the policy. "+
				"Give it a folder of its own.", server.Name))
		}
	}
	return found
}

// isFolderAbove returns a test of whether a word of a command line names a folder above the file.
func isFolderAbove(file string) func(string) bool {
	return func(word string) bool {
		if word == "" || file == "" {
			return false
		}
		if !filepath.IsAbs(word) {
			word = filepath.Join(filepath.Dir(file), word)
		}
		below, err := filepath.Rel(word, file)
		return err == nil && !strings.HasPrefix(below, "..")
	}
}
