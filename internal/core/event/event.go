// Package event is the stored form of everything that happens. Every released version's events must read for ever:
// add fields and types, and change none.
package event

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/bridle/bridle/internal/core/ledger"
)

// Format is the store format whose events this bridle writes.
const Format = 3

// earlierDrivers gives the Driver of a run that was started before format 3, by its door.
var earlierDrivers = map[string]Driver{"server": ByQueue, "gateway": ByCaller}

// Event is one row of the ledger, with its body read.
type Event struct {
	Seq int64
	At  time.Time
	// Hash is the row's, and Size that of its body in bytes.
	Hash string
	Size int
	// Run is "" in an event that belongs to the whole store.
	Run string
	Envelope
	Body Body
}

// Envelope is the fields that every body of a conversation begins with.
type Envelope struct {
	Conversation string `json:"conversation,omitempty"`
	Principal    string `json:"principal,omitempty"`
	// N counts the conversation's events from 1, so that a missing one is noticed.
	N int `json:"n,omitempty"`
}

// Body is what happened.
type Body interface{ Type() string }

var bodies = map[string]func() Body{}

func register[T any, P interface {
	*T
	Body
}]() {
	bodies[P(nil).Type()] = func() Body { return P(new(T)) }
}

func init() {
	register[Policy]()
	register[Setup]()
	register[Started]()
	register[Moved]()
	register[Tainted]()
	register[Resumed]()
	register[Waited]()
	register[Replied]()
	register[Decided]()
	register[Deferred]()
	register[Retried]()
	register[Finished]()
	register[Asked]()
	register[Reviewed]()
	register[Resolved]()
	register[Stopped]()
	register[HandedOff]()
	register[StaffReplied]()
	register[HandedBack]()
	register[Unlocked]()
	register[Paused]()
	register[Erased]()
	register[Restored]()
	register[Released]()
	register[Rotated]()
}

// Encode writes the envelope and the body as one JSON object.
func (e Event) Encode() ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(e.Envelope); err != nil {
		return nil, err
	}
	split := out.Len()
	if err := encoder.Encode(e.Body); err != nil {
		return nil, err
	}
	envelope, body := out.Bytes()[:split-len("}\n")], out.Bytes()[split+len("{"):out.Len()-len("\n")]
	if len(envelope) > 1 && len(body) > 1 {
		envelope = append(envelope, ',')
	}
	return append(envelope, body...), nil
}

// Decode reads a ledger entry that has its body.
func Decode(entry ledger.Entry) (Event, error) {
	newBody, known := bodies[entry.Type]
	if !known {
		return Event{}, fmt.Errorf("row %d has the type %q, which a newer bridle wrote; upgrade bridle", entry.Seq, entry.Type)
	}
	at, err := entry.Time()
	e := Event{Seq: entry.Seq, At: at, Hash: entry.Hash, Size: len(entry.Body), Run: entry.Run, Body: newBody()}
	if err := errors.Join(err, json.Unmarshal(entry.Body, &e.Envelope), json.Unmarshal(entry.Body, e.Body)); err != nil {
		return Event{}, fmt.Errorf("row %d cannot be read: %w", entry.Seq, err)
	}
	if started, ok := e.Body.(*Started); ok && started.Driver == "" {
		started.Driver = earlierDrivers[started.Door]
	}
	return e, nil
}
