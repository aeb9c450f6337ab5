package main

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/bridle/bridle/bench/contestants/protocol"
)

func TestCommandsWithoutPeers(t *testing.T) {
	cache := t.TempDir()
	for command, lines := range map[string][]string{
		"peers -only bridle,binary,floor -rounds 1 -warm-up 0 -window 0": {
			`CPU a step, 100-step run \(ms\) \| [\d.]+ \|  \| [\d.]+ \|`,
			`Stored, 100 steps \(KB\) \| [1-9][\d.,]+ \|  \| 0 \|`,
		},
		"crashes -only bridle -rounds 1": {
			`bridle \| \*\*1\*\*, and blocks in doubt \| \*\*1\*\*, and blocks in doubt \| \*\*1\*\* \|`,
		},
		"ceiling -window 100ms": {`SQLite \| 0 \| 1 \| [1-9]`},
		"scale -clients 4 -runs 8 -approvals 101 -rows 1": {
			`SQLite \| a write \| 4 \|`, `SQLite \| 101 \|`, `SQLite \| A call at turn 50.* \| [\d.]+ \| [\d.]+ \|`,
			`SQLite \| [\d,]+( \| [\d.]+ s, [\d.]+ MiB){5}`,
		},
	} {
		t.Run(strings.Fields(command)[0], func(t *testing.T) {
			var out strings.Builder
			if err := run(append(strings.Fields(command), "-cache", cache), &out); err != nil {
				t.Fatal(err)
			}
			for _, line := range lines {
				if !regexp.MustCompile(line).MatchString(out.String()) {
					t.Errorf("no line matches %s in:\n%s", line, &out)
				}
			}
		})
	}
}

func TestMockVouchesOnlyForWholeRuns(t *testing.T) {
	m := newMock()
	defer m.Close()
	step := func(n int, result string) string {
		return `, {"role": "assistant", "tool_calls": [{"id": "` + callID(n) + `"}]},
			{"role": "tool", "tool_call_id": "` + callID(n) + `", "content": "` + result + `"}`
	}
	first := step(1, protocol.Result)
	for name, test := range map[string]struct {
		histories []string
		whole     bool
	}{
		"every step":        {[]string{"", first, first + step(2, protocol.Result)}, true},
		"a skipped request": {[]string{"", first + step(2, protocol.Result)}, false},
		"a trimmed history": {[]string{"", first, step(2, protocol.Result)}, false},
		"a failed tool":     {[]string{"", first, first + step(2, "denied")}, false},
	} {
		j := m.serve(&job{tool: protocol.Lookup, steps: 2})
		for _, history := range test.histories {
			response, err := http.Post(m.URL+"/chat/completions", "application/json", strings.NewReader(
				`{"tools": [{"function": {"name": "lookup"}}], "messages": [{"role": "system"}, {"role": "user"}`+history+`]}`))
			if err != nil {
				t.Fatal(err)
			}
			response.Body.Close()
		}
		if err := j.prove(1); (err == nil) != test.whole {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestGoalsGoByTheMedianOfTheBestRival(t *testing.T) {
	var out strings.Builder
	results{
		library.name:         {longCPU: {9, 1, 0.5}},
		eino.name:            {longCPU: {1}},
		langGraphJS.name:     {longCPU: {40}},
		langGraphPython.name: {longCPU: {19}},
	}.printGoals(&out)
	for _, want := range []string{"| eino | 1× | 1× | met |", "| LangGraph Python | 1/20 | 1/19 | **missed** |"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%s is not in:\n%s", want, &out)
		}
	}
}
