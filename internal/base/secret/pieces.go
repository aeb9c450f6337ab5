package secret

import "github.com/bridle/bridle/internal/base/texts"

// CredentialsInPieces is RedactCredentials for one text that comes in pieces.
func (e *Env) CredentialsInPieces() *texts.PieceReplacer {
	replacer := &texts.PieceReplacer{Values: &texts.Set{}, Replace: e.RedactCredentials, WholeWords: true}
	for env := e; env != nil; env = env.parent {
		env.mu.RLock()
		for credential := range env.credentials.labels {
			replacer.Values.Add(credential)
		}
		env.mu.RUnlock()
	}
	return replacer
}
