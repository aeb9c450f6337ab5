package ledger

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"time"
)

func TestSealFollowsTheFormat(t *testing.T) {
	when := time.Date(2026, 3, 1, 10, 30, 0, 120_999_999, time.FixedZone("", 3600))
	previous := sample().head()
	entry := Seal(testSalt, previous, when, "decided", "", []byte("0123456789abcdef"), []byte("{}"))
	if entry.TS != "2026-03-01T09:30:00.120Z" || !must(entry.Time()).Equal(when.Truncate(time.Millisecond)) {
		t.Errorf("the time is %s", entry.TS)
	}

	var fields map[string]any
	if err := json.Unmarshal(must(json.Marshal(entry.Row)), &fields); err != nil {
		t.Fatal(err)
	}
	delete(fields, "hash")
	row := sha256.Sum256([]byte(testSalt + string(must(hex.DecodeString(previous.Hash))) + string(must(json.Marshal(fields)))))
	body := sha256.Sum256([]byte("0123456789abcdef{}"))
	if entry.Seq != 5 || entry.Hash != hex.EncodeToString(row[:]) || entry.BodyHash != hex.EncodeToString(body[:]) {
		t.Errorf("got %+v, want hash %x and body hash %x", entry.Row, row, body)
	}
}

func TestEverySealedBodyCanBeExported(t *testing.T) {
	for _, body := range [][]byte{nil, []byte("cut \xe5\xb7")} {
		chain := newMemory()
		chain.entries = []Entry{Seal(testSalt, Genesis(), testTime, "x", "", make([]byte, nonceSize), body)}
		if _, err := verifyText(chain.sign("operator").export(), Pins{}); err != nil {
			t.Errorf("body %q: %v", body, err)
		}
	}
}

// A store's entries reach Check without passing through the reader of exports.
func TestCheckRefusesWhatNoExportCouldHold(t *testing.T) {
	for want, change := range map[string]func(*Entry){
		at(1, malformedBody): func(e *Entry) { e.Nonce, e.Body = append(e.Nonce, e.Body[0]), e.Body[1:] },
		at(1, malformedRow):  func(e *Entry) { e.Run = `a"b`; e.Hash = hashRow(testSalt, e.Row) },
	} {
		entry := sample().entries[1]
		change(&entry)
		if err := entry.Check(testSalt); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestGeneratedKeySignsCheckpoints(t *testing.T) {
	signer, head := must(NewSigner(must(GenerateKey())+"\r\n")), sample().head()
	checkpoint := must(signer.Checkpoint(testSalt, head))
	if !strings.HasPrefix(checkpoint, "bridle/"+testSalt+"\n5\n"+head.Hash+"\n\n— bridle ") {
		t.Errorf("the checkpoint is %q", checkpoint)
	}
	if got, err := OpenCheckpoint(checkpoint, signer.Key(), testSalt); got != head || err != nil {
		t.Errorf("opened as %v, %v", got, err)
	}
}

func TestNewSignerNeverQuotesTheKey(t *testing.T) {
	private := privateKeyOf("operator")
	secret := private[len(private)-30 : len(private)-10]
	for _, damaged := range []string{"", private[1:], private[:len(private)-4], private[:len(private)-4] + "AAAA", signerOf("operator").Key()} {
		if _, err := NewSigner(damaged); err == nil || strings.Contains(err.Error(), secret) {
			t.Errorf("%q gives %v", damaged, err)
		}
	}
}

func TestExportIsASCIIJSONWithAnItemALine(t *testing.T) {
	file := sample().drop(1).export()
	if !json.Valid([]byte(file)) || strings.Count(file, "\n{\"seq\":") != 5+4 ||
		strings.ContainsFunc(file, func(r rune) bool { return r > '~' || r < ' ' && r != '\n' }) {
		t.Errorf("got %q", file)
	}
}

func TestExportReadsBackMoreThanOnce(t *testing.T) {
	chain := sample().drop(1)
	source := must(readText(chain.export()))
	for range 2 {
		if got := entriesOf(t, source); !reflect.DeepEqual(got, chain.entries) || source.Header() != chain.header {
			t.Errorf("got %+v, want %+v", got, chain.entries)
		}
	}
}

type countedFile struct {
	io.Reader
	open *int
}

func (f countedFile) Close() error { *f.open--; return nil }

func TestReadErrorIsNotABreak(t *testing.T) {
	file, failure := sample().export(), errors.New("the disk failed")
	for pass, lengths := range [][]int{{0, 100, len(file)}, {0, 100, 600}, {0, 600, len(file) - 20}} {
		for _, length := range lengths {
			opened, open := 0, 0
			source, err := ReadExport(func() (io.ReadCloser, error) {
				opened, open = opened+1, open+1
				if opened-1 != pass {
					return countedFile{strings.NewReader(file), &open}, nil
				}
				return countedFile{io.MultiReader(strings.NewReader(file[:length]), iotest.ErrReader(failure)), &open}, nil
			})
			if err == nil {
				_, err = Verify(source, Pins{})
			}
			if !errors.Is(err, failure) || open != 0 {
				t.Errorf("pass %d failing at byte %d gives %v, and leaves %d files open", pass, length, err, open)
			}
		}
	}
}

func TestExportReportsAFailedWrite(t *testing.T) {
	reader, writer := io.Pipe()
	_ = reader.Close()
	if err := Export(writer, sample()); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}
