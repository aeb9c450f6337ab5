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

var standingRows = &lookup[event.Standing]{[]string{"standings"}, "SELECT lost, locked FROM standings WHERE subject = $1",
	func(s *event.Standing) []any { return []any{&s.Lost, &s.Locked} }}

// Standing returns the standing of a conversation, or of a principal if conversation is "".
func (r Reader) Standing(ctx context.Context, principal, conversation string) (event.Standing, error) {
	subject, err := r.subject(principal, conversation)
	if err != nil {
		return event.Standing{}, err
	}
	standing, err := standingRows.find(ctx, r, lookupKey{subject})
	if standing == nil {
		return event.Standing{}, err
	}
	return *standing, nil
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
	after := event.Standing{Lost: lost, Locked: before.Locked || lost > conduct.Room}
	standingRows.set(tx, lookupKey{subject}, &after)
	return tx.execKnown(`INSERT INTO standings VALUES ($1, $2, $3, $4) ON CONFLICT (subject) DO UPDATE SET principal = $2, lost = $3, locked = $4`,
		subject, principal, after.Lost, after.Locked)
}

func (tx *Tx) clearStanding(principal string) error {
	subject, err := tx.subject(principal, "")
	if err != nil {
		return err
	}
	return tx.exec("DELETE FROM standings WHERE subject = $1", subject)
}
