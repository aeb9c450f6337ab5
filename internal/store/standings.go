package store

import (
	"context"

	"github.com/bridle/bridle/internal/core/event"
)

// subject is the pseudonym under which a principal, or else a conversation, is scored.
func (r Reader) subject(principal, conversation string) (string, error) {
	if conversation != "" {
		return r.pseudonym("conversation", conversation)
	}
	return r.pseudonym("principal", principal)
}

// Standing returns the standing of a conversation, or of a principal if conversation is "".
func (r Reader) Standing(ctx context.Context, principal, conversation string) (event.Standing, error) {
	var standing event.Standing
	subject, err := r.subject(principal, conversation)
	if err != nil {
		return standing, err
	}
	_, err = r.one(ctx, "SELECT lost, locked FROM standings WHERE subject = $1", []any{subject}, &standing.Lost, &standing.Locked)
	return standing, err
}

func (tx *Tx) score(e event.Event, conduct *event.Conduct) error {
	if conduct == nil {
		return nil
	}
	principal, conversation := e.Principal, ""
	if conduct.OfConversation {
		principal, conversation = "", e.Conversation
	}
	before, err := tx.Standing(tx.ctx, principal, conversation)
	lost := max(before.Lost-conduct.Change, 0)
	if err != nil || lost == before.Lost {
		return err
	}
	subject, err := tx.subject(principal, conversation)
	if err != nil {
		return err
	}
	return tx.exec(`INSERT INTO standings VALUES ($1, $2, $3, $4) ON CONFLICT (subject) DO UPDATE SET principal = $2, lost = $3, locked = $4`,
		subject, principal, lost, before.Locked || lost > conduct.Room)
}

func (tx *Tx) clearStanding(principal string) error {
	subject, err := tx.subject(principal, "")
	if err != nil {
		return err
	}
	return tx.exec("DELETE FROM standings WHERE subject = $1", subject)
}
