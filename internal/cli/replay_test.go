package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/test/replaytest"
)

// atShop runs a command on a shop's store, checks its exit and what it says anywhere, and returns its standard output.
func atShop(s *replaytest.Shop, code int, args string, says ...string) string {
	s.Helper()
	var out, log strings.Builder
	a := &app{out: &printer{to: &out}, log: &printer{to: &log}}
	root := a.root()
	root.SetArgs(append(strings.Fields(args), "--store", s.Path))
	err := root.ExecuteContext(s.Context())
	s.Must(a.close())
	got, all := exitCode(err), fmt.Sprint(&out, &log, err)
	if !a.parsed {
		got = exitUsage
	}
	if got != code || args != "ledger export" && strings.Contains(all, replaytest.Card) {
		s.Errorf("%s: want exit %d and no card, got %d:\n%s", args, code, got, all)
	}
	for _, text := range says {
		if !strings.Contains(all, text) {
			s.Errorf("%s: %q is not in:\n%s", args, text, all)
		}
	}
	return out.String()
}

func TestReplayCommand(t *testing.T) {
	s := replaytest.Open(t)
	run := s.Run("C1", "refund 20", "refund 200", "refund 300")
	tighter := s.Write("> 1000", "> 100")
	atShop(s, 0, "replay --json", `{"decisions":3,"changed":[],"unknown":[],"erased":0}`)
	atShop(s, 0, "replay --agent "+tighter, "Changed: 2.", "  2 allow -> deny\n", run.Calls[1].ID, "refund for C1", "2026-03-01T09:00:00Z")
	atShop(s, 0, "replay --agent "+s.Write("", "scorecard: {}"), "Unknown: 3.", "missing the scorecard")
	atShop(s, 0, "replay --agent "+s.Write("name: shop", "name: shpo"), "no decision of an agent named shpo")

	export, file := atShop(s, 0, "ledger export"), filepath.Join(t.TempDir(), "file")
	s.Must(os.WriteFile(file, []byte("guards: [{id: G, when: args.amount > 250, then: ask}]"), 0o600))
	atShop(s, 0, "replay --guards "+file+" --agent "+s.Write(), "1 allow -> ask")
	atShop(s, exitUsage, "replay --guards "+file, "--agent")
	atShop(s, exitUsage, "replay --agent=", "empty")
	s.Must(os.WriteFile(file, []byte(export), 0o600))
	atShop(s, 0, "replay --agent "+tighter+" "+file, "2 allow -> deny")
	s.Must(os.WriteFile(file, []byte(strings.Replace(export, "Done.", "Gone.", 1)), 0o600))
	atShop(s, exitFailed, "replay "+file, "BROKEN AT seq=")
}

func TestReplayFailsWhenTheGateStrayedFromItsPolicy(t *testing.T) {
	s := replaytest.Open(t)
	rules := s.Loop.Agent.Tool("refund").Rules
	rules[0] = rules[2]
	s.Run("C1", "refund 2000")
	atShop(s, exitFailed, "replay", "1 allow -> deny")
}

func TestReportCommand(t *testing.T) {
	s := replaytest.Open(t)
	s.Review(s.Run("C1", `refund {"id": "20", "card": "`+replaytest.Card+`"}`, "refund 600"), event.Approve, "")
	atShop(s, 0, "report", "2026-03-01 09:00:00", "AUTO", "APPROVED  large  dana (unverified)  executed")
	atShop(s, 0, "report --csv", "time,run,call,", ",joined,reported_by\n", ",APPROVED,large,dana,false,executed,")
	for flags, want := range map[string]int{"": 2, "--until 2026-03-01": 2, "--until 2026-03-01T09:00": 0, "--since 2026-03-02": 0, "--since 36500d": 2,
		"--until 36500d": 0, "--rule large --principal C1 --agent shop --tool refund": 1} {
		var rows []json.RawMessage
		if s.Must(json.Unmarshal([]byte(atShop(s, 0, "report --json "+flags)), &rows)); len(rows) != want {
			t.Errorf("%q gave %d rows", flags, len(rows))
		}
	}
	atShop(s, 0, "report --tool none", "no such calls")
	for _, flags := range []string{"--csv --json", "--since soon", "--since -1h", "--since 1d --until 2d", "--principal="} {
		atShop(s, exitUsage, "report "+flags)
	}
}

func TestForgetCommand(t *testing.T) {
	s := replaytest.Open(t)
	s.Run("C1", "refund 20")
	s.Run("C2", "refund 20")
	waiting, doubted := s.Run("C3", "refund 600"), s.Run("C3", "refund 13")
	for _, args := range []string{"", "C1 --before 1d", "--before never", "C1 --note for:c1", "C1 --by C1"} {
		atShop(s, exitUsage, "ledger forget "+args)
	}
	atShop(s, exitFailed, "ledger forget C3", "nothing was erased", "bridle cancel "+waiting.ID, "bridle resolve "+doubted.Calls[0].ID)
	atShop(s, 0, "ledger forget C1 --by dana --note C12 --json", `{"conversations":1,"bodies":6,"unfinished":[],"scrubbed":true}`)
	atShop(s, 0, "ledger export", `\"by\":\"dana\"`, "C12")
	atShop(s, 0, "ledger forget C1", "nothing to erase")
	atShop(s, 0, "ledger forget --before 2026-03-01", "nothing to erase")
	atShop(s, 0, "ledger forget --before 2026-03-02", "Conversations erased: 1.", "passed over", waiting.ID)
	atShop(s, 0, "ledger verify", "Bodies erased: 12")
	atShop(s, 0, "replay", "Decisions replayed: 2.", "not replayed: 12")
	if out := atShop(s, 0, "report", "C3"); strings.Contains(out, "C2") {
		t.Errorf("the report has an erased call:\n%s", out)
	}
}
