package ledger

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"

	"github.com/bridle/bridle/internal/base/pattern"
)

// The pattern is stricter than a signed note: one signature, whose base64 has no spare bits set,
// so that a checkpoint has a single spelling.
var checkpointPattern = pattern.New(`^bridle/([ -~]+)\n(0|[1-9][0-9]{0,14})\n([0-9a-f]{64})\n` +
	`\n— bridle [A-Za-z0-9+/]{90}[AEIMQUYcgkosw048]=\n$`)

// A Windows console may read the dash, which is not signed, in its own code page.
var garbledDash = pattern.New(`\n\n[^\x00-\x7f]+ `)

const (
	whiteSpace  = " \t\r\n"
	keptSubject = "the kept checkpoint"
)

// Checkpoint signs the head of the chain with this salt.
func (s *Signer) Checkpoint(salt string, head Head) (string, error) {
	text := fmt.Sprintf("bridle/%s\n%d\n%s\n", salt, head.Size, head.Hash)
	signed, err := note.Sign(&note.Note{Text: text}, s.signer)
	if err != nil {
		return "", fmt.Errorf("cannot sign a checkpoint: %w", err)
	}
	return string(signed), nil
}

// OpenCheckpoint returns the head that key signed for the chain with this salt, or a *Broken.
func OpenCheckpoint(checkpoint, key, salt string) (Head, error) {
	return openCheckpoint("the checkpoint", checkpoint, key, salt)
}

// openKept opens a checkpoint that may have been through an editor, a shell or an email.
func openKept(kept, key, salt string) (Head, error) {
	kept = strings.Trim(strings.ReplaceAll(kept, "\r\n", "\n"), whiteSpace) + "\n"
	return openCheckpoint(keptSubject, garbledDash().ReplaceAllString(kept, "\n\n— "), key, salt)
}

func openCheckpoint(subject, checkpoint, key, salt string) (Head, error) {
	verifier, err := parseKey(key)
	if err != nil {
		return Head{}, err
	}
	match := checkpointPattern().FindStringSubmatch(checkpoint)
	if match == nil {
		return Head{}, broken(subject + " is missing or malformed")
	}
	if match[1] != salt {
		return Head{}, broken(subject + " belongs to another chain")
	}
	if _, err := note.Open([]byte(checkpoint), note.VerifierList(verifier)); err != nil {
		remedy := map[string]string{keptSubject: "; if that was rotated, name the earlier one with --since-key"}[subject]
		return Head{}, broken(subject + " is not signed by the ledger's key" + remedy)
	}
	size, _ := strconv.ParseInt(match[2], 10, 64) // the pattern admits at most 15 digits
	return Head{Size: size, Hash: match[3]}, nil
}
