package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/store"
)

// ceilingLayouts have so many writers that a commit is always under way.
var ceilingLayouts = []layout{
	{"SQLite", 0, 1, 1024},
	{"PostgreSQL", 0, 1, 1024},
	{"PostgreSQL", time.Millisecond, 1, 1024},
	{"PostgreSQL", 5 * time.Millisecond, 1, 1024},
	{"PostgreSQL", 5 * time.Millisecond, 3, 1024},
}

func ceilingCommand(flags *flag.FlagSet) action {
	postgres := flags.String("postgres", "", "the `URL` of a server in which to make and drop databases")
	window := flags.Duration("window", 5*time.Second, "how long to go on for each row of the table")
	return func(a *arena, out io.Writer) error {
		table := [][]string{{"Store", "Delay (ms)", "Connections that write", "Rows a second"}}
		for _, l := range ceilingLayouts {
			if l.store != "SQLite" && *postgres == "" {
				continue
			}
			if err := a.deploy(nil, l.database(*postgres), func(d deployment) error {
				perSecond, err := measureCeiling(d, l, *window)
				table = append(table, []string{l.store, count(int(l.delay.Milliseconds())), count(l.servers), count(int(perSecond))})
				return err
			}); err != nil {
				return err
			}
		}
		printTable(out, table)
		return nil
	}
}

// measureCeiling has each writer append one synced row after another, with no model, tool or request.
func measureCeiling(d deployment, l layout, window time.Duration) (perSecond float64, err error) {
	key, err := ledger.GenerateKey()
	if err != nil {
		return 0, err
	}
	location := d.store
	if !store.IsServer(location) {
		location = filepath.Join(d.folder, location)
	}
	var stores []*store.Store
	for range l.servers {
		s, err := store.Open(context.Background(), location, store.Options{Create: true, SigningKey: key})
		if err != nil {
			return 0, err
		}
		defer s.Close()
		stores = append(stores, s)
	}
	var rows atomic.Int64
	var writers errgroup.Group
	began := time.Now()
	for i := range l.clients {
		row := event.Event{Run: event.NewRunID(), Envelope: event.Envelope{Conversation: event.NewConversationID()},
			Body: &event.Replied{Kind: "answer", Text: strings.Repeat("word ", 50)}}
		writers.Go(func() (err error) {
			for ; err == nil && time.Since(began) < window; rows.Add(1) {
				err = stores[i%len(stores)].Update(store.Synced, func(tx *store.Tx) error {
					_, err := tx.Append(row)
					return err
				})
			}
			return err
		})
	}
	err = writers.Wait()
	perSecond = float64(rows.Load()) / time.Since(began).Seconds()
	last, unread := stores[0].LastSeq(context.Background())
	if err == nil && unread == nil && last+1 != rows.Load() {
		err = fmt.Errorf("%d rows were appended, and the ledger has %d", rows.Load(), last+1)
	}
	return perSecond, errors.Join(err, unread)
}
