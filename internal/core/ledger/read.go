package ledger

import (
	"encoding/hex"
	"errors"
	"io"
	"iter"

	"github.com/go-json-experiment/json/jsontext"
)

const notAnExport = "the file is cut short or is not a well-formed export"

var (
	rowFields  = []string{`"seq"`, `"ts"`, `"type"`, `"run"`, `"body_hash"`, `"prev_hash"`, `"hash"`}
	bodyFields = []string{`"seq"`, `"nonce"`, `"body"`}
)

// ReadExport reads an export in any key order and white space, as UTF-8 or marked UTF-16.
// It holds one entry at a time: open is called once now and twice for each pass over the entries,
// and must give an independent reader from the start each time.
// A fault in the content is a *Broken, from here or from Entries.
func ReadExport(open func() (io.ReadCloser, error)) (Source, error) {
	file := &exportFile{open: open}
	if err := file.decode(file.readHeader); err != nil {
		return nil, err
	}
	return file, nil
}

type exportFile struct {
	open   func() (io.ReadCloser, error)
	header Header
}

func (f *exportFile) Header() Header { return f.header }

func (f *exportFile) Entries() iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		err := f.decodeList(`"rows"`, func(rows *jsontext.Decoder) error {
			return f.decodeList(`"bodies"`, func(bodies *jsontext.Decoder) error {
				return join(rows, newBodyList(bodies), func(entry Entry) bool { return yield(entry, nil) })
			})
		})
		if err != nil {
			yield(Entry{}, err)
		}
	}
}

func (f *exportFile) decode(use func(*jsontext.Decoder) error) error {
	file, err := f.open()
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	text, err := newTextReader(file)
	if err != nil {
		return err
	}
	in := newDecoder(text)
	if isObject, err := enter(in, '{'); !isObject {
		return malformedFile(err)
	}
	return use(in)
}

func malformedFile(err error) error { return asFault(err, broken(notAnExport)) }

// decodeList hands over a decoder that stands just inside the named list.
func (f *exportFile) decodeList(wanted string, use func(*jsontext.Decoder) error) error {
	return f.decode(func(in *jsontext.Decoder) error {
		for {
			name, err := readRaw(in)
			if err != nil {
				return malformedFile(err)
			}
			if name == wanted {
				break
			}
			if err := in.SkipValue(); err != nil {
				return malformedFile(err)
			}
		}
		if isList, err := enter(in, '['); !isList {
			return malformedFile(err)
		}
		return use(in)
	})
}

// readHeader checks the outer object to the end of the file, and that its two lists are JSON.
func (f *exportFile) readHeader(in *jsontext.Decoder) error {
	seen := map[string]bool{}
	for in.PeekKind() != '}' {
		name, err := readRaw(in)
		if err != nil || seen[name] {
			return malformedFile(err)
		}
		seen[name] = true
		if err := f.readField(in, name); err != nil {
			return err
		}
	}
	if _, err := in.ReadToken(); err != nil || len(seen) == 0 {
		return malformedFile(err)
	}
	if _, err := in.ReadToken(); !errors.Is(err, io.EOF) {
		return malformedFile(err)
	}
	for _, name := range []string{"format", "salt", "key", "checkpoint", "rows", "bodies"} {
		if !seen[`"`+name+`"`] {
			return broken("the export has no " + name)
		}
	}
	return nil
}

func (f *exportFile) readField(in *jsontext.Decoder, name string) error {
	switch name {
	case `"rows"`:
		return skipList(in, rowFields, malformedRow)
	case `"bodies"`:
		return skipList(in, bodyFields, malformedBody)
	}
	value, err := readRaw(in)
	if err != nil {
		return malformedFile(err)
	}
	if name == `"format"` && integer(value) >= 0 {
		if value != "1" {
			return broken("the export's format is not 1; use a verifier that knows it")
		}
		return nil
	}
	field := map[string]*string{`"salt"`: &f.header.Salt, `"key"`: &f.header.Key, `"checkpoint"`: &f.header.Checkpoint}[name]
	text, isText := decodeString(value)
	if field == nil || !isText {
		return broken(notAnExport)
	}
	*field = string(text)
	return nil
}

// skipList passes over the rows or the bodies. If they are not JSON, it blames the one at which that shows.
func skipList(in *jsontext.Decoder, names []string, cause string) error {
	if isList, err := enter(in, '['); !isList {
		return malformedFile(err)
	}
	values := make([]string, len(names))
	for seq := int64(0); in.PeekKind() != ']'; seq++ {
		_, err := readObject(in, names, values)
		seq = max(seq, integer(values[0]))
		if err != nil {
			return asFault(err, &Broken{seq, cause})
		}
	}
	_, err := in.ReadToken()
	return err
}

// join gives each row its body. Both lists are in order of seq.
func join(rows *jsontext.Decoder, bodies *bodyList, yield func(Entry) bool) error {
	fields := make([]string, len(rowFields))
	for seq := int64(0); ; seq++ {
		if rows.PeekKind() == ']' {
			return bodies.finish(seq)
		}
		isWhole, err := readObject(rows, rowFields, fields)
		row, isRow := parseRow(fields)
		if err != nil || !isWhole || !isRow {
			return asFault(err, &Broken{seq, malformedRow})
		}
		entry := Entry{Row: row}
		if err := bodies.attach(seq, &entry); err != nil {
			return err
		}
		if !yield(entry) {
			return nil
		}
	}
}

func parseRow(fields []string) (Row, bool) {
	row := Row{Seq: integer(fields[0])}
	for i, text := range []*string{&row.TS, &row.Type, &row.Run, &row.BodyHash, &row.PrevHash, &row.Hash} {
		value, isString := unquote(fields[i+1])
		if !isString {
			return Row{}, false
		}
		*text = value
	}
	return row, row.Seq >= 0 && row.wellFormed()
}

// bodyList reads one body ahead, since a row learns that its body is absent by seeing a later one.
type bodyList struct {
	in     *jsontext.Decoder
	fields []string
	seq    int64 // of the body in fields; -1 before the first
	ended  bool
}

func newBodyList(in *jsontext.Decoder) *bodyList {
	return &bodyList{in: in, fields: make([]string, len(bodyFields)), seq: -1}
}

// advance stops at the first body from seq on, or at the end of the list.
func (b *bodyList) advance(seq int64) error {
	if b.ended || b.seq >= seq {
		return nil
	}
	b.ended = b.in.PeekKind() == ']'
	if b.ended {
		return nil
	}
	isWhole, err := readObject(b.in, bodyFields, b.fields)
	b.seq = integer(b.fields[0])
	if err != nil || !isWhole || b.seq < 0 {
		return asFault(err, &Broken{seq, malformedBody})
	}
	if b.seq < seq {
		return &Broken{b.seq, "the body is repeated or out of order"}
	}
	return nil
}

func (b *bodyList) attach(seq int64, entry *Entry) error {
	if err := b.advance(seq); err != nil || b.ended || b.seq > seq {
		return err
	}
	nonce, _ := unquote(b.fields[1])
	body, isText := decodeString(b.fields[2])
	if !isText || !isHex(nonce, nonceSize) {
		return &Broken{seq, malformedBody}
	}
	entry.Nonce, _ = hex.DecodeString(nonce) // isHex has passed it
	entry.Body = body
	return nil
}

func (b *bodyList) finish(rows int64) error {
	if err := b.advance(rows); err != nil || b.ended {
		return err
	}
	return &Broken{b.seq, "the body has no row"}
}
