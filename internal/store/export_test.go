package store

import (
	"context"
	"errors"
	"fmt"
	"reflect"
)

// WithJumps has each change of the options' Now taken as a jump of the clock.
func WithJumps(options Options) Options {
	options.nowCanJump = true
	return options
}

// CheckMemory compares each row that the commit remembers with the database, and returns how many there are.
func (tx *Tx) CheckMemory() (rows int, err error) {
	for l, remembered := range tx.conn.memory.rows {
		rows, err = rows+len(remembered), errors.Join(err, l.(interface{ check(*Tx) error }).check(tx))
	}
	return rows, err
}

func (l *lookup[V]) check(tx *Tx) error {
	for key, remembered := range l.remembered(tx) {
		stored, err := l.read(tx.ctx, tx.Reader, key)
		if err != nil {
			return err
		}
		if !reflect.DeepEqual(remembered, stored) {
			return fmt.Errorf("%s for %q is remembered as %+v, and stored as %+v", l.query, key, remembered, stored)
		}
	}
	return nil
}

// UpdateTogether has updates share one commit, and returns each one's error.
func (s *Store) UpdateTogether(reads Reads, works ...func(*Tx) error) (failures []error, err error) {
	var batch []*update
	for _, work := range works {
		batch = append(batch, &update{work: work, wanted: s.announce([]Reads{reads})})
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	err = s.commit(context.Background(), batch)
	for _, u := range batch {
		failures = append(failures, u.err)
	}
	return failures, err
}
