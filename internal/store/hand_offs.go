package store

import (
	"context"
	"database/sql"
)

// HandOffEntry is a conversation that people have, as the index knows it.
type HandOffEntry struct {
	Seq          int64
	Conversation string
}

// HandOffs lists the conversations that people have, oldest first, after the entry with that Seq.
func (r Reader) HandOffs(ctx context.Context, scope Scope, after int64, limit int) ([]HandOffEntry, error) {
	scan := func(row *sql.Rows) (e HandOffEntry, err error) {
		err = row.Scan(&e.Seq, &e.Conversation)
		return e, err
	}
	inScope, args := scope.condition("r.agent", after, limit)
	return collect(rows(ctx, r, scan, `SELECT h.seq, h.conversation FROM hand_offs h JOIN runs r ON r.id = h.run
		WHERE h.seq > $1 AND `+inScope+` ORDER BY h.seq LIMIT $2`, args...))
}
