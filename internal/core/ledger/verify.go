package ledger

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// Header names a chain and its signer, and holds its latest checkpoint.
type Header struct {
	Salt       string
	Key        string
	Checkpoint string
}

// Source is a snapshot of a chain: a store's, or an export's.
type Source interface {
	Header() Header
	// Entries yields, in order, the rows that the checkpoint covers, and the same ones on every call.
	Entries() iter.Seq2[Entry, error]
}

// Pins is what the caller knows from outside the ledger. An empty field pins nothing.
type Pins struct {
	Key   string // the public key that must have signed
	Since string // the text of a checkpoint, kept elsewhere, that the chain must extend
	// SinceKey is the public key that signed Since, where that is not the ledger's present one.
	SinceKey string
}

// Verify checks a whole chain. A fault in its content is a *Broken; any other error is the source's.
func Verify(source Source, pins Pins) (Report, error) {
	header := source.Header()
	if pins.Key != "" && strings.Trim(pins.Key, whiteSpace) != header.Key {
		return Report{}, broken("the ledger's key is not the pinned key")
	}
	signed, err := OpenCheckpoint(header.Checkpoint, header.Key, header.Salt)
	if err != nil {
		return Report{}, err
	}
	kept := Genesis()
	if pins.Since != "" {
		if kept, err = openKept(pins.Since, strings.Trim(cmp.Or(pins.SinceKey, header.Key), whiteSpace), header.Salt); err != nil {
			return Report{}, err
		}
	}

	walked := chain{salt: header.Salt, head: Genesis()}
	extendsKept := walked.head == kept
	for entry, err := range source.Entries() {
		if err != nil {
			return Report{}, err
		}
		if err := walked.add(entry); err != nil {
			return Report{}, err
		}
		extendsKept = extendsKept || walked.head == kept
	}

	switch unexplained := slices.Index(walked.unexplained, true); {
	case walked.head.Size != signed.Size:
		return Report{}, broken(fmt.Sprintf("the checkpoint covers %d rows, but the chain has %d", signed.Size, walked.head.Size))
	case walked.head != signed:
		return Report{}, broken("the last hash is not the one that the checkpoint signs")
	case unexplained >= 0:
		return Report{}, &Broken{int64(unexplained), "the body is missing, and no later row records its erasure"}
	case !extendsKept:
		return Report{}, broken("the chain does not extend the kept checkpoint: it was cut or rewritten, or is older")
	}
	return Report{Rows: signed.Size, Erased: walked.absent, Key: header.Key, Pinned: pins.Key != ""}, nil
}

// chain is what verification remembers of the rows so far.
type chain struct {
	salt        string
	head        Head
	absent      int64
	unexplained []bool // by seq: the body is absent, and no erasure has covered it yet
}

func (c *chain) add(entry Entry) error {
	seq := c.head.Size
	if entry.Seq != seq {
		return &Broken{seq, "the row is missing or out of order"}
	}
	if err := entry.Check(c.salt); err != nil {
		return err
	}
	if entry.PrevHash != c.head.Hash {
		return &Broken{seq, "the row does not follow the one before it"}
	}
	if entry.Body == nil {
		c.absent++
	} else if entry.Type == ErasureType {
		erasure, ok := parseErasure(entry.Body)
		if !ok {
			return &Broken{seq, "the erasure record is malformed"}
		}
		for _, span := range erasure.Ranges {
			clear(c.unexplained[min(span[0], seq):min(span[1]+1, seq)])
		}
	}
	c.unexplained = append(c.unexplained, entry.Body == nil)
	c.head = Head{Size: seq + 1, Hash: entry.Hash}
	return nil
}
