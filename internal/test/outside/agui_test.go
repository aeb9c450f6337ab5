package outside_test

import (
	"bufio"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/test/servertest"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestTheOfficialAGUIClient(t *testing.T) {
	t.Parallel()
	modules, w := nodeModules(t), servertest.New(t)
	model := w.Talking("")
	model.Call("order", `{"item": "pen"}`, "Let me see.", servertest.Pause).Say("It is ", servertest.Pause, "ordered.").
		Call("order", `{"item": "ink"}`).Call("hand_off", `{"summary": "Wants a person."}`).
		Call("order", `{"item": "cup"}`) // The model then fails.
	script, err := filepath.Abs(filepath.Join("testdata", "agui.cjs"))
	testkit.Check(t, err)
	f := folder{t, w.Start().Dir}
	client, log := f.command("node", script, w.URL+"/v1/agents/refunds/ag-ui", w.Guest()), &strings.Builder{}
	client.Env, client.Stderr = append(client.Env, "NODE_PATH="+modules), log
	output, err := client.StdoutPipe()
	testkit.Check(t, err)
	testkit.Check(t, client.Start())
	held := map[string]string{}
	for lines := bufio.NewScanner(output); lines.Scan(); {
		name, rest, _ := strings.Cut(lines.Text(), " ")
		if held[name] = rest; rest == "Let me see." || rest == "It is" { // The model waits until the client has these.
			model.GoOn()
		}
	}
	if err := client.Wait(); err != nil || log.Len() > 0 { // The client warns of whatever it has to mend.
		t.Fatalf("%v:\n%s", err, log)
	}
	const confirmed = "user: A pen. | assistant: It is ordered."
	testkit.Equal(t, held["asked"], "user: A pen. | asks: Please confirm: Order of pen. Reply yes or no.")
	testkit.Equal(t, held["confirmed"], confirmed)
	testkit.Contains(t, held["cancelled"], confirmed+" | user: Ink. | ", "Not done: Order of ink. It was not confirmed.", "assistant: A person will take over")
	testkit.Equal(t, held["restored"], confirmed+" | user: Ink. | assistant: Not done: Order of ink. It was not confirmed. | user: A person. | "+
		"assistant: A person will take over this conversation, and reply here.")
	testkit.Equal(t, held["failed"], "user: A cup. | assistant: Done: Order of cup.") // and asks nothing again
	testkit.Equal(t, held["error"], "failed model_error")

	// The new rows verify, replay and are reported.
	conversation := w.Must(http.StatusOK, "GET /v1/hand-offs", w.Approver, "").Field("items", "conversation")
	reply := w.Must(http.StatusOK, "POST /v1/conversations/"+conversation+"/reply", w.Approver, `{"message": "Hello."}`)
	w.Must(http.StatusOK, "POST /v1/conversations/"+conversation+"/hand-back", w.Approver, "")
	f.run(0, "ledger", "verify")
	f.run(0, "replay")
	testkit.Contains(t, f.run(0, "show", reply.Field("messages", "run")), "dana: Hello.")
}
