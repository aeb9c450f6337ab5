package secret

import (
	"maps"
	"slices"

	"github.com/bridle/bridle/internal/base/texts"
)

// CredentialsInPieces is RedactCredentials for one text that comes in pieces.
func (e *Env) CredentialsInPieces() *texts.PieceReplacer {
	replacer := &texts.PieceReplacer{Replace: e.RedactCredentials, WholeWords: true}
	for env := e; env != nil; env = env.parent {
		env.mu.RLock()
		replacer.Values = slices.AppendSeq(replacer.Values, maps.Keys(env.credentials.labels))
		env.mu.RUnlock()
	}
	return replacer
}
