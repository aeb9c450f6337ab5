package ledger

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"iter"
	"strings"
	"testing"
	"time"

	"golang.org/x/mod/sumdb/note"
)

const testSalt = "5a175a175a175a175a175a175a175a17"

var testTime = time.Date(2026, 3, 1, 9, 30, 0, 0, time.UTC)

// signerOf gives the same key for the same seed, so that failures repeat.
func signerOf(seed string) *Signer {
	return must(NewSigner(privateKeyOf(seed)))
}

func privateKeyOf(seed string) string {
	random := sha256.Sum256([]byte(seed))
	private, _, err := note.GenerateKey(bytes.NewReader(random[:]), keyName)
	return must(private, err)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// memory is a Source that a test can build and tamper with.
type memory struct {
	header  Header
	entries []Entry
}

func newMemory() *memory { return (&memory{header: Header{Salt: testSalt}}).sign("operator") }

// sample has five rows, and every kind of character that an export must carry.
func sample() *memory {
	return newMemory().
		add("started", `{"message":"refund please"}`).
		add("decided", `{"amount":89.99}`).
		add("executed", "{\"note\":\"Zwrócono 已退款 <b>&\u2028😀 \uFFFD \x7f \\\\ ] \\\"\"}").
		add("noted", "").
		add("ended", "{\n\t\"state\": \"done\"\x1b[2J\x00}")
}

func (m *memory) Header() Header { return m.header }

func (m *memory) Entries() iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for _, entry := range m.entries {
			if !yield(entry, nil) {
				return
			}
		}
	}
}

func (m *memory) head() Head {
	if len(m.entries) == 0 {
		return Genesis()
	}
	return Head{Size: int64(len(m.entries)), Hash: m.entries[len(m.entries)-1].Hash}
}

func (m *memory) seal(kind, body string) {
	nonce := fmt.Appendf(nil, "\xabnonce%010d", len(m.entries))
	m.entries = append(m.entries, Seal(m.header.Salt, m.head(), testTime, kind, "run_1", nonce, []byte(body)))
}

func (m *memory) add(kind, body string) *memory {
	m.seal(kind, body)
	return m.sign("operator")
}

func (m *memory) sign(seed string) *memory {
	signer := signerOf(seed)
	m.header.Key, m.header.Checkpoint = signer.Key(), must(signer.Checkpoint(m.header.Salt, m.head()))
	return m
}

func (m *memory) drop(seqs ...int) *memory {
	for _, seq := range seqs {
		m.entries[seq].Nonce, m.entries[seq].Body = nil, nil
	}
	return m
}

func (m *memory) export() string {
	var file strings.Builder
	return must(&file, Export(&file, m)).String()
}

func readText(file string) (Source, error) {
	return ReadExport(func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(file)), nil })
}

func verifyText(file string, pins Pins) (Report, error) {
	source, err := readText(file)
	if err != nil {
		return Report{}, err
	}
	return Verify(source, pins)
}

func entriesOf(t testing.TB, source Source) (entries []Entry) {
	t.Helper()
	for entry, err := range source.Entries() {
		if err != nil {
			t.Fatal(err)
		}
		entries = append(entries, entry)
	}
	return entries
}
