package ledger

import (
	"bufio"
	"encoding/hex"
	"fmt"
	"io"
	"strconv"
	"unicode/utf16"
)

// Export writes the chain as one JSON object, with a row or a body on each line. It does not verify.
// The output is ASCII, so that no shell or code page can change it and no terminal obeys it.
func Export(w io.Writer, source Source) error {
	out := bufio.NewWriterSize(w, bufferSize)
	header := source.Header()
	line := appendString([]byte(`{"format":1,"salt":`), header.Salt)
	line = appendString(append(line, `,"key":`...), header.Key)
	line = appendString(append(line, `,"checkpoint":`...), header.Checkpoint)
	line = append(line, ",\n\"rows\":["...)

	// Each list is a pass of its own over the source, so that neither is held in memory.
	list := func(wanted func(Entry) bool, appendItem func([]byte, Entry) []byte) error {
		separator := "\n"
		for entry, err := range source.Entries() {
			if err != nil {
				return err
			}
			if !wanted(entry) {
				continue
			}
			line = appendItem(append(line, separator...), entry)
			if _, err := out.Write(line); err != nil {
				return err
			}
			line, separator = line[:0], ",\n"
		}
		return nil
	}
	if err := list(func(Entry) bool { return true }, appendRow); err != nil {
		return err
	}
	line = append(line, "\n],\n\"bodies\":["...)
	if err := list(func(e Entry) bool { return e.Body != nil }, appendBody); err != nil {
		return err
	}
	if _, err := out.Write(append(line, "\n]}\n"...)); err != nil {
		return err
	}
	return out.Flush()
}

func appendRow(line []byte, e Entry) []byte {
	line = strconv.AppendInt(append(line, `{"seq":`...), e.Seq, 10)
	line = appendString(append(line, `,"ts":`...), e.TS)
	line = appendString(append(line, `,"type":`...), e.Type)
	line = appendString(append(line, `,"run":`...), e.Run)
	line = appendString(append(line, `,"body_hash":`...), e.BodyHash)
	line = appendString(append(line, `,"prev_hash":`...), e.PrevHash)
	line = appendString(append(line, `,"hash":`...), e.Hash)
	return append(line, '}')
}

func appendBody(line []byte, e Entry) []byte {
	line = strconv.AppendInt(append(line, `{"seq":`...), e.Seq, 10)
	line = hex.AppendEncode(append(line, `,"nonce":"`...), e.Nonce)
	line = appendString(append(line, `","body":`...), string(e.Body))
	return append(line, '}')
}

func appendString(line []byte, text string) []byte {
	line = append(line, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			line = append(line, '\\', byte(r))
		case r == '\n':
			line = append(line, `\n`...)
		case r >= ' ' && r <= '~':
			line = append(line, byte(r))
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				line = fmt.Appendf(line, `\u%04x`, unit)
			}
		}
	}
	return append(line, '"')
}
