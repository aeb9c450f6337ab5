package agent_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/test/testkit"
)

// BenchmarkLoad has as many reads as writes, each write with a fact and two rules, and one guard over all.
func BenchmarkLoad(b *testing.B) {
	const pair = `
  get_%[1]d:
    tier: read
    parameters: {type: object, properties: {id: {type: string}, page_%[1]d: {type: number}}, required: [id]}
    http: {url: "http://127.0.0.1:9/things_%[1]d/{{ args.id }}"}
  set_%[1]d:
    tier: write
    parameters: {type: object, properties: {id: {type: string}, amount: {type: number, maximum: %[1]d}}, required: [id]}
    http: {method: POST, url: "http://127.0.0.1:9/things_%[1]d/{{ args.id }}"}
    facts: {thing: {tool: get_%[1]d, args: {id: "{{ args.id }}"}}}
    rules: [{id: closed_%[1]d, when: "thing.state == 'closed'", then: deny}, {id: open_%[1]d, then: allow}]`
	for _, tools := range []int{500, 5000} {
		var file strings.Builder
		file.WriteString("version: 1\nname: shop\nguards: [{id: barred, when: \"principal.id == 'eve'\", then: deny}]\ntools:")
		for i := range tools / 2 {
			fmt.Fprintf(&file, pair, i)
		}
		path := filepath.Join(b.TempDir(), "agent.yaml")
		testkit.Check(b, os.WriteFile(path, []byte(file.String()), 0o600))
		b.Run(fmt.Sprint(tools, " tools"), func(b *testing.B) {
			for b.Loop() {
				_, err := agent.Load(path, agent.Options{})
				testkit.Check(b, err)
			}
		})
	}
}
