// Package ledger seals events into a hash chain, signs the chain's head, and verifies exports.
// It has no database, clock or file of its own.
//
// The scripts in verifiers/ make the same checks, in the same order and the same words. In a file that is not JSON,
// they may name another fault.
package ledger

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	timeLayout = "2006-01-02T15:04:05.000Z"
	// With any other length allowed, bytes could move between nonce and body under one hash.
	nonceSize = 16

	malformedRow  = "the row is malformed"
	malformedBody = "the body is malformed"
)

// Head is the end of a chain: how many rows it has, and the last one's hash in hex.
type Head struct {
	Size int64
	Hash string
}

// Genesis is the head of a chain with no rows.
func Genesis() Head {
	return Head{Hash: strings.Repeat("0", 2*sha256.Size)}
}

// Row is the part of an event that is chained and never erased. It holds nothing personal.
type Row struct {
	Seq      int64  `json:"seq"`
	TS       string `json:"ts"`
	Type     string `json:"type"`
	Run      string `json:"run"` // empty when the event concerns the whole store
	BodyHash string `json:"body_hash"`
	PrevHash string `json:"prev_hash"`
	Hash     string `json:"hash"`
}

// Entry is a row with its body. Body is nil when the body is absent.
type Entry struct {
	Row
	Nonce []byte
	Body  []byte
}

// Seal makes the entry that follows head. The nonce is 16 random bytes; kind and run are printable
// ASCII without quotes or backslashes. Store the returned Body: bytes that are not UTF-8 are
// replaced in it, because no export could carry them.
func Seal(salt string, head Head, at time.Time, kind, run string, nonce, body []byte) Entry {
	if body == nil {
		body = []byte{}
	} else if !utf8.Valid(body) {
		body = bytes.ToValidUTF8(body, []byte("\uFFFD"))
	}
	row := Row{
		Seq:      head.Size,
		TS:       at.UTC().Format(timeLayout),
		Type:     kind,
		Run:      run,
		BodyHash: hashBody(nonce, body),
		PrevHash: head.Hash,
	}
	row.Hash = hashRow(salt, row)
	return Entry{Row: row, Nonce: nonce, Body: body}
}

// Time is when the row was sealed, to the millisecond.
func (r Row) Time() (time.Time, error) {
	at, err := time.Parse(timeLayout, r.TS)
	if err != nil {
		return time.Time{}, fmt.Errorf("ledger row %d has no valid time; verify the ledger: %w", r.Seq, err)
	}
	return at, nil
}

// Check returns a *Broken unless the row, and the body if it is present, match their hashes.
// Whether the entry belongs in the chain, or its body may be absent, is for Verify to say.
func (e Entry) Check(salt string) error {
	switch {
	case !e.wellFormed():
		return &Broken{e.Seq, malformedRow}
	case hashRow(salt, e.Row) != e.Hash:
		return &Broken{e.Seq, "the row does not match its hash"}
	case e.Body == nil:
		return nil
	case len(e.Nonce) != nonceSize || !utf8.Valid(e.Body):
		return &Broken{e.Seq, malformedBody}
	case hashBody(e.Nonce, e.Body) != e.BodyHash:
		return &Broken{e.Seq, "the body does not match its hash"}
	}
	return nil
}

func (r Row) wellFormed() bool {
	return isPlain(r.TS) && isPlain(r.Type) && isPlain(r.Run) &&
		isHex(r.BodyHash, sha256.Size) && isHex(r.PrevHash, sha256.Size) && isHex(r.Hash, sha256.Size)
}

// hashRow writes the JSON by hand: plain strings need no escaping, and this runs for every event.
func hashRow(salt string, r Row) string {
	text := append(make([]byte, 0, 512), salt...)
	text, _ = hex.AppendDecode(text, []byte(r.PrevHash)) // Check refuses a hash that is not hex
	text = append(append(text, `{"body_hash":"`...), r.BodyHash...)
	text = append(append(text, `","prev_hash":"`...), r.PrevHash...)
	text = append(append(text, `","run":"`...), r.Run...)
	text = strconv.AppendInt(append(text, `","seq":`...), r.Seq, 10)
	text = append(append(text, `,"ts":"`...), r.TS...)
	text = append(append(text, `","type":"`...), r.Type...)
	sum := sha256.Sum256(append(text, `"}`...))
	return hex.EncodeToString(sum[:])
}

func hashBody(nonce, body []byte) string {
	digest := sha256.New()
	digest.Write(nonce)
	digest.Write(body)
	return hex.EncodeToString(digest.Sum(make([]byte, 0, sha256.Size)))
}

// isPlain reports whether text stands for itself between JSON's quotes.
func isPlain(text string) bool {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			return false
		}
	}
	return true
}

// isHex reports whether text is size bytes in lower-case hex.
func isHex(text string, size int) bool {
	return len(text) == 2*size && strings.TrimLeft(text, "0123456789abcdef") == ""
}
