package event

import (
	"reflect"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/ledger"
)

func readBack(t *testing.T, e Event) (string, Event) {
	body, err := e.Encode()
	if err != nil {
		t.Fatal(err)
	}
	read, err := Decode(ledger.Seal("salt", ledger.Genesis(), time.Unix(0, 0), e.Body.Type(), e.Run, nil, body))
	if err != nil {
		t.Fatal(err)
	}
	return string(body), read
}

func TestEveryTypeReadsBackWithAndWithoutAnEnvelope(t *testing.T) {
	for name, newBody := range bodies {
		for _, envelope := range []Envelope{{}, {"conv", "ann", 3}} {
			if _, read := readBack(t, Event{Envelope: envelope, Body: newBody()}); read.Envelope != envelope || !reflect.DeepEqual(read.Body, newBody()) {
				t.Errorf("%s came back as %+v", name, read)
			}
		}
	}
}

func TestTheStoredFormKeepsEveryDigit(t *testing.T) {
	const result = `{"id":9223372036854775807123,"amount":1.10,"note":"<b>"}`
	body, read := readBack(t, Event{Envelope: Envelope{N: 1}, Body: &Finished{Call: "c", Status: Executed, Result: exact.MustParse(result)}})
	if want := `{"n":1,"call":"c","status":"executed","result":` + result + `}`; body != want || read.Body.(*Finished).Result.String() != result {
		t.Errorf("stored %s, and read %+v", body, read.Body)
	}
}

func TestParsePrincipal(t *testing.T) {
	for text, want := range map[string]string{
		"C1": `{"verified":true,"id":"C1"}`, "": `{"verified":false}`, `{"id":"C1","tier":"gold"}`: `{"tier":"gold","verified":true,"id":"C1"}`,
		`{"id":"C1","verified":"yes"}`: `{"verified":false,"id":"C1"}`, `{"id":7}`: "", `{"id":"a","id":"b"}`: "", "\xff": "",
	} {
		p, err := ParsePrincipal(text)
		if (err != nil) != (want == "") || (err == nil && p.Value().String() != want) {
			t.Errorf("%q gave %s, %v", text, p.Value(), err)
		}
	}
}
