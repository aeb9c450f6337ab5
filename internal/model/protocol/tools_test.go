package protocol

import (
	"testing"

	"github.com/bridle/bridle/internal/model"
)

var lend = model.Tool{Name: "lend", Description: "Lend books.\n", Parameters: []byte(`{"type":"object","additionalProperties":false,` +
	`"$defs":{"who":{"type":"string"}},"required":["note","titles","to","branch"],"properties":{` +
	`"note":{"type":"string","description":"For the desk."},"titles":{"type":"array","items":{"type":"string"}},` +
	`"to":{"$ref":"#/$defs/who"},"days":{"type":["integer","null"],"maximum":14}}}`)}

func TestTheListOfToolsLosesNothingOfASchema(t *testing.T) {
	const want = `You have these tools:
- lend: Lend books.
  - note (string, required): For the desk.
  - titles (array, required, {"items":{"type":"string"}})
  - to (required, {"$ref":"#/$defs/who"})
  - days (optional, {"type":["integer","null"],"maximum":14})
  - branch (required)
  The arguments' schema also has {"$defs":{"who":{"type":"string"}}}
- hours: Opening hours.`
	if got := listTools([]model.Tool{lend, {Name: "hours", Description: "Opening hours."}}); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestABlankHasTheRequiredArguments(t *testing.T) {
	if got, want := blankArguments(lend), `{"note": "...", "titles": [...], "to": ..., "branch": ...}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
