package store

import (
	"slices"
	"sync"

	"github.com/bridle/bridle/internal/base/pattern"
)

// memory is what one commit knows of the rows that lookups find. Outside a commit it keeps nothing.
type memory struct {
	// rows holds a *V for each key of a lookup[V].
	rows map[anyLookup]map[lookupKey]any
	// undo takes back the changes since the present update began, last first.
	undo []memoryChange
}

type memoryChange struct {
	lookup anyLookup
	key    lookupKey
	// before is nil if the row was not known.
	before any
}

func newMemory() memory { return memory{rows: map[anyLookup]map[lookupKey]any{}} }

func (m *memory) set(l anyLookup, key lookupKey, row any) {
	if m.rows == nil {
		return
	}
	if m.rows[l] == nil {
		m.rows[l] = map[lookupKey]any{}
	}
	m.undo = append(m.undo, memoryChange{l, key, m.rows[l][key]})
	m.rows[l][key] = row
}

func (m *memory) forget(l anyLookup, key lookupKey) {
	if before, isKnown := m.rows[l][key]; isKnown {
		m.undo = append(m.undo, memoryChange{l, key, before})
		delete(m.rows[l], key)
	}
}

// forgetChangedBy forgets every row of a table that a statement may change.
func (m *memory) forgetChangedBy(statement string) {
	if len(m.rows) == 0 {
		return
	}
	for _, table := range tablesChangedBy(statement) {
		for l, rows := range m.rows {
			if !l.reads(table) {
				continue
			}
			for key := range rows {
				m.forget(l, key)
			}
		}
	}
}

func (m *memory) beginUpdate() { m.undo = m.undo[:0] }

func (m *memory) undoUpdate() {
	for _, change := range slices.Backward(m.undo) {
		if change.before == nil {
			delete(m.rows[change.lookup], change.key)
		} else {
			m.rows[change.lookup][change.key] = change.before
		}
	}
}

var (
	changedTable = pattern.New(`(?:INTO|UPDATE|DELETE\s+FROM)\s+(\w+)`)
	// changedTables has each statement's. There are only so many statements.
	changedTables sync.Map
)

func tablesChangedBy(statement string) []string {
	if tables, isKnown := changedTables.Load(statement); isKnown {
		return tables.([]string)
	}
	var tables []string
	for _, match := range changedTable().FindAllStringSubmatch(statement, -1) {
		tables = append(tables, match[1])
	}
	changedTables.Store(statement, tables)
	return tables
}
