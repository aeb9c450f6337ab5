package gateway_test

import (
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/test/mcptest"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestAHiddenFieldIsInNoPartOfAnMCPResult(t *testing.T) {
	w := testkit.New(t, "version: 1\nname: a\n"+mcptest.New(t).Servers()+`
tools:
  say: {tier: read, trusted: true, hide: [score], mcp: {server: up}}
  write: {tier: write, trusted: true, hide: [score], mcp: {server: up, tool: say}, rules: [{id: A, then: allow, despite_taint: true}]}
`)
	loaded, err := runtime.Load(w.Agent.Path, agent.Options{})
	testkit.Check(t, err)
	connection, err := runtime.Connect(loaded, runtime.Settings{})
	testkit.Check(t, err)
	t.Cleanup(func() { testkit.Check(t, connection.Close()) })
	const (
		text       = `{"type":"text","text":"{\"name\":\"Ann\",\"score\":\"hush\"}"}`
		image      = `{"type":"image","mimeType":"image/png","data":"AAEC"}`
		structured = `"structuredContent":{"name":"Ann","score":"hush"}`
	)
	for answer, keepsTheRest := range map[string]bool{
		`{"content":[` + text + `]}`:                                                   true,
		`{"content":[` + text + `],` + structured + `}`:                                true,
		`{"content":[{"type":"text","text":"The score is hush."}],` + structured + `}`: true,
		`{"content":[` + text + `,` + text + `]}`:                                      false,
		`{"content":[` + text + `,` + image + `]}`:                                     false,
		`{"content":[` + image + `],` + structured + `}`:                               false,
		`{"content":[],"structuredContent":{"result":{"score":"hush"}}}`:               false,
		`{"content":[` + text + `],` + structured + `,"isError":true}`:                 false,
	} {
		for _, name := range []string{"say", "write"} {
			h := connect(t, gatewayOf(connection.Direct(), w.Store, "C1"))
			h.begin(name, `{"answer":`+answer+`}`)
			if told := h.answer().String(); strings.Contains(told, "hush") || (keepsTheRest && !strings.Contains(told, "Ann")) {
				t.Errorf("%s of %s gave %s", name, answer, told)
			}
		}
	}
	// A host would refuse a result that lacks a field which the schema requires.
	h := connect(t, gatewayOf(connection.Direct(), w.Store, "C1"))
	h.send("tools/list", "{}")
	testkit.Equal(t, strings.Contains(h.answer().String(), "outputSchema"), false)
}
