package explain_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/explain"
	"github.com/bridle/bridle/internal/test/tooltest"
)

func restored(t *testing.T, keys string) *agent.Agent {
	t.Helper()
	a, err := agent.Restore("{version: 1, name: a, "+keys+"}", nil)
	tooltest.Must(t, err)
	return a
}

func TestWhatTheGatewayCannotEnforce(t *testing.T) {
	const allows = "tools: {t: {tier: write, function: f, rules: [{id: R, then: allow}]}}"
	for keys, want := range map[string]string{
		"limits: {hold: 1s, approval: 1h}":           "",
		"instructions: Be kind., limits: {steps: 3}": "The...cannot enforce the instructions and limits.steps.",
		allows:                            "The...taint from what the host reads elsewhere",
		allows + ", assume_tainted: true": "",
		"tools: {t: {tier: read, function: f, identifies: result.id}}":                                          "The...`identifies` in t",
		`tools: {t: {tier: write, function: f}}, guards: [{id: G, when: "!('user' in origins.to)", then: ask}]`: "The...the origin `user` in t",
	} {
		tooltest.Match(t, explain.Gateway(restored(t, keys)), want)
	}
}

func TestWarningsOfServers(t *testing.T) {
	pinned := "parameters: {type: object}, mcp: {server: up, pin: " + strings.Repeat("a", 32) + "-" + strings.Repeat("b", 32) + "}"
	for _, test := range []struct{ folder, tool, want string }{
		{"files", pinned, ""},
		{"..", pinned, "The server up is given a folder that holds this agent file..."},
		{"files", "mcp: {server: up}", "A server can change t unnoticed...checked only when a run begins"},
	} {
		a := restored(t, "servers: {up: {command: [up, "+test.folder+"]}}, tools: {t: {tier: read, "+test.tool+"}}")
		a.Path = filepath.Join(t.TempDir(), "agent.yaml")
		tooltest.Match(t, strings.Join(explain.Agent(a).Warnings, " "), test.want)
	}
}
