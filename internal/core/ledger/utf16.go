package ledger

import (
	"bufio"
	"errors"
	"io"

	"github.com/bridle/bridle/internal/base/texts"
)

// newTextReader is texts.NewReader, except that damaged UTF-16 is a break. The decoder would turn
// it into U+FFFD, which a body may really hold.
func newTextReader(file io.Reader) (io.Reader, error) {
	in := bufio.NewReaderSize(file, bufferSize)
	mark, err := in.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	switch string(mark) {
	case "\xfe\xff":
		return texts.NewReader(&strictUTF16{in: in, highByte: 0}), nil
	case "\xff\xfe":
		return texts.NewReader(&strictUTF16{in: in, highByte: 1}), nil
	}
	return texts.NewReader(in), nil
}

// strictUTF16 passes bytes through, and fails on a surrogate that has no partner.
type strictUTF16 struct {
	in        io.Reader
	highByte  int // which byte of a code unit is the more significant
	position  int // 0 or 1, within the code unit
	wantsPair bool
}

func (s *strictUTF16) Read(p []byte) (int, error) {
	n, err := s.in.Read(p)
	for _, c := range p[:n] {
		if s.position == s.highByte {
			if closesPair := c&0xfc == 0xdc; closesPair != s.wantsPair {
				return 0, broken(notAnExport)
			}
			s.wantsPair = c&0xfc == 0xd8
		}
		s.position ^= 1
	}
	return n, err
}
