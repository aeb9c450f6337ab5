//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"

	"github.com/bridle/bridle/internal/test/servertest"
)

const (
	question  = "[c]ancel the run: "
	prompt    = "> "
	ctrlC     = "\x03"
	ctrlD     = "\x04"
	backspace = "\x7f"
	up        = "\x1b[A"
	left      = "\x1b[D"
)

// terminal is a process on a pseudo-terminal, with a keyboard.
type terminal struct {
	*process
	keyboard *os.File
}

func (d *desk) onTerminal(args ...string) terminal {
	d.Helper()
	p := d.command("bridle", args...)
	p.Stdout, p.Stderr = nil, nil
	keyboard, err := pty.StartWithSize(p.Cmd, &pty.Winsize{Rows: 24, Cols: 120})
	d.must(err)
	d.Cleanup(func() { keyboard.Close() })
	go func() { _, _ = io.Copy(p, keyboard) }() // It ends in an error when the process does.
	return terminal{p, keyboard}
}

// at types once the text has appeared.
func (t terminal) at(text, keys string) {
	t.desk.Helper()
	t.await(text)
	_, err := io.WriteString(t.keyboard, keys)
	t.desk.must(err)
}

func atOrders(t *testing.T) *desk {
	t.Helper()
	d := newDesk(t)
	d.run(0, "init", ".", "--example", "orders")
	return d
}

func TestApprovalsInPlace(t *testing.T) {
	t.Parallel()
	type exchange struct{ asked, typed string }
	for name, test := range map[string]struct {
		exchanges []exchange
		code      int
		status    string
		recorded  string
	}{
		"yes":               {[]exchange{{question, "\r"}, {question, "maybe\r"}, {question, "Y\r"}}, 0, "executed", ""},
		"no":                {[]exchange{{question, "n\r"}, {"(optional): ", "客户不同意了" + backspace + "\r"}}, 0, "rejected", `客户不同意"`},
		"edit":              {[]exchange{{question, "e\r"}, {"Approve with: ", left + left + " twice\r"}}, 0, "executed", "by the customer twice"},
		"an edit of no use": {[]exchange{{question, "e\r"}, {"Approve with: ", backspace + "\r"}, {question, "l\r"}}, 3, "waiting", ""},
		"cancel":            {[]exchange{{question, "c\r"}}, 4, "cancelled", ""},
		"Ctrl-D":            {[]exchange{{question, ctrlD}}, 3, "waiting", ""},
		"Ctrl-C":            {[]exchange{{question, ctrlC}}, 130, "waiting", ""},
		"Ctrl-C in an edit": {[]exchange{{question, "e\r"}, {"Approve with: ", ctrlC}}, 130, "waiting", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := atOrders(t)
			user := d.onTerminal("run", ".", "Cancel A1001")
			for _, e := range test.exchanges {
				user.at(e.asked, e.typed)
			}
			trajectory := d.run(0, "show", firstID("run", user.ends(test.code)), "--json")
			_, cancellation, _ := strings.Cut(trajectory, "cancel_order")
			d.holds(cancellation, `"status":"`+test.status+`"`, test.recorded)
		})
	}
}

func TestAYesTypedAheadApprovesNothing(t *testing.T) {
	t.Parallel()
	b := newBank(t, "allow")
	b.write("script.yaml", "[{step: 1, call: pay}, {step: 2, call: again}]")
	agent, err := os.ReadFile(filepath.Join(b.dir, "agent.yaml"))
	b.must(err)
	b.write("agent.yaml", string(agent)+"\n  again: {tier: write, command: [cat]}")
	user := b.onTerminal("run", ".", "Pay.")
	user.awaitRequest(b.arrived)
	user.at("allow", "yes\r")
	user.await("yes") // The terminal has echoed it, and so holds it.
	b.release()
	user.at(question, "l\r")
	user.ends(3)
}

func TestChatOnATerminal(t *testing.T) {
	t.Parallel()
	d := atOrders(t)
	user := d.onTerminal("chat", ".")
	user.at(prompt, "你好世界"+left+backspace+"\r")
	user.await(`{"question":"你好界"}`)
	user.at(prompt, "a slip"+ctrlC)
	user.await("/exit leaves")
	user.at(prompt, "Cancel A1001\r")
	user.at(question, "y\r")
	user.await("The order has been cancelled.")
	user.at(prompt, up+"\r")
	user.await("(too_late)")
	user.at(prompt, "/clear\rWhere is A1002?\r/exit\r") // as if pasted
	user.await("Desk lamp: shipped.")
	user.ends(0)

	var runs []struct{ Turn int }
	d.must(json.Unmarshal([]byte(d.run(0, "runs", "--json")), &runs))
	if got := fmt.Sprint(runs); got != "[{1} {3} {2} {1}]" {
		t.Errorf("the turns, newest first, are %s", got)
	}
}

func TestCtrlCWhileAMessageIsTyped(t *testing.T) {
	t.Parallel()
	user := atOrders(t).onTerminal("run", ".", "-")
	user.at("Type the message", "Cancel"+ctrlC)
	user.ends(130)
}

func TestColourIsForTerminalsThatWantIt(t *testing.T) {
	t.Parallel()
	for setting, want := range map[string]bool{"NO_COLOR=": true, "NO_COLOR=1": false, "TERM=dumb": false} {
		d := atOrders(t)
		d.env = append(d.env, setting)
		user := d.onTerminal("run", ".", "Where is A1001?")
		user.await("headphones: placed.")
		if output := user.ends(0); strings.Contains(output, "\x1b") != want {
			t.Errorf("with %s: %q", setting, output)
		}
	}
}

func TestAYesTypedAheadConfirmsNothingInChat(t *testing.T) {
	t.Parallel()
	b := newBank(t, "ask_user")
	b.write("script.yaml", "[{step: 1, call: pay}]")
	user := b.onTerminal("chat", ".")
	user.at(prompt, "Pay.\ryes\r/exit\r") // as if pasted
	user.await("Reply yes or no.")
	user.at(prompt, "/exit\r")
	user.ends(0)

	var runs []struct{ State string }
	b.must(json.Unmarshal([]byte(b.run(0, "runs", "--json")), &runs))
	if got := fmt.Sprint(runs); got != "[{blocked}]" {
		t.Errorf("the runs are %s", got)
	}
}

func TestChatShowsAnAnswerAsItIsWritten(t *testing.T) {
	t.Parallel()
	w := servertest.New(t)
	model := w.Talking("")
	model.Call("account", "{}", "One moment.", servertest.Pause).Say("We open ", servertest.Pause, "at nine.")
	user := newDesk(t).onTerminal("chat", w.Dir)
	user.at(prompt, "When?\r")
	for _, draft := range []string{"One moment.", "We open"} {
		user.await(draft)
		model.GoOn()
	}
	user.await(" at nine.")
	user.at(prompt, "/exit\r")
	if output := user.ends(0); strings.Count(output, "We open") != 1 || !strings.Contains(output, "One moment.\r\x1b[1A\x1b[J") {
		t.Errorf("got %q", output)
	}
}
