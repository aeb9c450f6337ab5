package journal

import (
	"context"

	"github.com/bridle/bridle/internal/store"
)

// users are those who Use one conversation, or wait to.
type users struct {
	count  int
	places chan struct{}
}

// Use opens a conversation for work that is brief, and keeps nothing of the fold. A crowd takes turns with the kept copies,
// since any beyond those would each read the whole conversation.
func (r *Recent) Use(ctx context.Context, s *store.Store, conversation string, work func(*Journal) error) error {
	places := r.addUser(conversation)
	defer r.removeUser(conversation)
	select {
	case places <- struct{}{}:
		defer func() { <-places }()
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx, giveBack := r.Lend(ctx)
	defer giveBack()
	j, err := Open(ctx, s, conversation)
	if err != nil {
		return err
	}
	return work(j)
}

func (r *Recent) addUser(conversation string) chan struct{} {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.users == nil {
		r.users = map[string]*users{}
	}
	if r.users[conversation] == nil {
		r.users[conversation] = &users{places: make(chan struct{}, maxCopies/2)} // The rest are for a driver and a request.
	}
	r.users[conversation].count++
	return r.users[conversation].places
}

func (r *Recent) removeUser(conversation string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.users[conversation].count--; r.users[conversation].count == 0 {
		delete(r.users, conversation)
	}
}
