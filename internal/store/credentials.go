package store

import (
	"context"
	"database/sql"
	"encoding/base64"
	"errors"
	"fmt"
	"time"

	"github.com/bridle/bridle/internal/base/credential"
)

// Callers' tokens are no part of the ledger. Each is encrypted under the signing key, and bound to its run and name so that
// a row copied to another run is useless.

// tokenLife is how long a token is kept after it was given, or after the last moment to answer a request that its run waits for.
// A run that has failed or met a limit may never be taken up again, and so never end.
const tokenLife = 24 * time.Hour

func (k *keys) sealToken(run, name, token string) string {
	return base64.StdEncoding.EncodeToString(k.cipher().Seal(nil, nil, []byte(token), tokenOwner(run, name)))
}

func (k *keys) openToken(run, name, text string) (string, error) {
	sealed, encodingErr := base64.StdEncoding.DecodeString(text)
	token, err := k.cipher().Open(nil, nil, sealed, tokenOwner(run, name))
	if encodingErr != nil || err != nil {
		return "", fmt.Errorf("the token that was kept for %s has been changed in the store; give it again", name)
	}
	return string(token), nil
}

func tokenOwner(run, name string) []byte { return fmt.Appendf(nil, "token %q %q", run, name) }

// KeepTokens keeps a caller's tokens until the run ends or they lapse, in place of any earlier ones of the same names.
func (tx *Tx) KeepTokens(run string, tokens credential.Tokens) error {
	keys, err := tx.store.keys()
	if err != nil {
		return err
	}
	for name, token := range tokens {
		err := tx.exec(`INSERT INTO credentials VALUES ($1, $2, $3, $4) ON CONFLICT (run, name) DO UPDATE SET sealed = excluded.sealed,
			until_ms = CASE WHEN credentials.until_ms > excluded.until_ms THEN credentials.until_ms ELSE excluded.until_ms END`,
			run, name, keys.sealToken(run, name, token), tx.store.Now().Add(tokenLife).UnixMilli())
		if err != nil {
			return err
		}
	}
	return errors.Join(tx.keepTokensForRequests(run), tx.dropLapsedTokens()) // The store may have no server to do that.
}

// keepTokensForRequests goes by the whole conversation, since a call may have joined another run's request.
func (tx *Tx) keepTokensForRequests(run string) error {
	const until = `(SELECT max(a.expires_ms) + $2 FROM runs own JOIN runs other ON other.conversation = own.conversation
		JOIN open_approvals a ON a.run = other.id WHERE own.id = $1)`
	return tx.exec("UPDATE credentials SET until_ms = "+until+" WHERE run = $1 AND until_ms > $3 AND until_ms < "+until,
		run, tokenLife.Milliseconds(), tx.store.Now().UnixMilli())
}

func (tx *Tx) dropLapsedTokens() error {
	return tx.exec("DELETE FROM credentials WHERE until_ms <= $1", tx.store.Now().UnixMilli())
}

// DropLapsedTokens deletes the tokens that Tokens no longer gives.
func (s *Store) DropLapsedTokens(ctx context.Context) error {
	lapsed, err := collect(rows(ctx, s.Reader, scanKeptToken, "SELECT run, name, sealed FROM credentials WHERE until_ms <= $1 LIMIT 1", s.Now().UnixMilli()))
	if err != nil || len(lapsed) == 0 {
		return err
	}
	return s.Update(Unsynced, (*Tx).dropLapsedTokens)
}

type keptToken struct{ run, name, sealed string }

func scanKeptToken(row *sql.Rows) (k keptToken, err error) {
	err = row.Scan(&k.run, &k.name, &k.sealed)
	return k, err
}

// Tokens returns those that are kept for a run.
func (r Reader) Tokens(ctx context.Context, run string) (credential.Tokens, error) {
	keys, err := r.store.keys()
	if err != nil {
		return nil, err
	}
	kept, err := collect(rows(ctx, r, scanKeptToken, "SELECT run, name, sealed FROM credentials WHERE run = $1 AND until_ms > $2",
		run, r.store.Now().UnixMilli()))
	if err != nil {
		return nil, err
	}
	tokens := credential.Tokens{}
	for _, k := range kept {
		if tokens[k.name], err = keys.openToken(run, k.name, k.sealed); err != nil {
			return nil, err
		}
	}
	return tokens, nil
}

func (tx *Tx) dropTokens(run string) error {
	return tx.exec("DELETE FROM credentials WHERE run = $1", run)
}

// resealTokens leaves nothing that the old signing key can read. A token that cannot be read is left as it is.
func (tx *Tx) resealTokens(old, next *keys) error {
	all, err := collect(rows(tx.ctx, tx.Reader, scanKeptToken, "SELECT run, name, sealed FROM credentials"))
	for _, k := range all {
		token, unreadable := old.openToken(k.run, k.name, k.sealed)
		if unreadable != nil {
			continue
		}
		err = errors.Join(err, tx.exec("UPDATE credentials SET sealed = $1 WHERE run = $2 AND name = $3", next.sealToken(k.run, k.name, token), k.run, k.name))
	}
	return err
}
