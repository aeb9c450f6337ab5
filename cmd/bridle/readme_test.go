//go:build unix

package main

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// TestReadmes types each command of an example's README. A comment below one is something that it must print.
func TestReadmes(t *testing.T) {
	t.Parallel()
	for _, example := range []string{"refunds", "packing", "orders", "gearbox", "handbook", "bakery"} {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			d.holds(d.run(0, "init", ".", "--example", example), `bridle run . "`)
			if explanation := d.run(0, "check", "."); strings.Contains(explanation, "Warning") {
				t.Errorf("check warns of the example:\n%s", explanation)
			}
			readme, err := os.ReadFile(filepath.Join(d.dir, "README.md"))
			d.must(err)
			var output, run, approval string
			for _, block := range shellBlock.FindAllStringSubmatch(string(readme), -1) {
				for line := range strings.Lines(block[1]) {
					if want, isComment := strings.CutPrefix(strings.TrimSpace(line), "# "); isComment {
						d.holds(output, want)
						continue
					}
					p := d.command("sh", "-c", strings.NewReplacer(" RUN", " "+run, " APPROVAL", " "+approval).Replace(line))
					d.must(p.Start())
					if code := p.exitCode(); code != 0 && code != 3 {
						t.Fatalf("%sended with %d:\n%s", line, code, p.output())
					}
					output = p.output()
					run, approval = cmp.Or(firstID("run", output), run), cmp.Or(firstID("apr", output), approval)
				}
			}
			d.run(0, "ledger", "verify")
		})
	}
}
