package sqltool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/sqltext"
)

type transaction struct {
	db   *DB
	spec tool.SQL
}

// Call runs the statements. Every failure before the commit is harmless, since nothing else makes a change last.
func (t *transaction) Call(ctx context.Context, call tool.Call) (result tool.Result, err error) {
	connectErr := t.db.engine.session(ctx, call.Write, func(s session) { result, err = t.transact(ctx, s, call) })
	if connectErr != nil {
		cause := cmp.Or(interrupted(ctx), connectErr)
		return tool.Result{}, harmless(fmt.Errorf("the database %s could not be opened: %w", t.db.name, cause))
	}
	return result, err
}

func (t *transaction) transact(ctx context.Context, s session, call tool.Call) (tool.Result, error) {
	result, err := t.runAll(ctx, s, call)
	err = cmp.Or(interrupted(ctx), err)
	if err == nil && call.Write {
		if err := s.commit(ctx); err != nil {
			return tool.Result{}, err
		}
		return result, nil
	}
	s.rollback(ctx)
	switch {
	case err == nil:
		return result, nil
	case tool.IsNotFound(err):
		return tool.Result{}, err
	case call.Write:
		return tool.Result{}, rolledBack(err)
	}
	return tool.Result{}, harmless(err)
}

// interrupted is temporary, since what takes the time is usually a wait for a lock or a connection.
func interrupted(ctx context.Context) error {
	if ctx.Err() == nil {
		return nil
	}
	return tool.Temporary(tool.Interrupted(ctx))
}

func harmless(err error) error {
	if tool.IsTemporary(err) || isBusy(err) {
		return tool.Temporary(err)
	}
	return tool.Harmless(err)
}

func rolledBack(cause error) error { return harmless(fmt.Errorf("nothing was changed: %w", cause)) }

// unconfirmed takes only the words of its cause, whose marks would say that nothing happened.
func unconfirmed(cause error) error {
	return errors.New("the database did not confirm the commit: " + cause.Error())
}

func (t *transaction) runAll(ctx context.Context, s session, call tool.Call) (result tool.Result, err error) {
	if err := s.begin(ctx); err != nil {
		return tool.Result{}, err
	}
	// A write must change a row. before is the count of changes that it began with.
	noChangeYet, before := call.Write && !t.spec.NeedNotChange && !t.has(sqltext.Other), ""
	isChanged := map[string]bool{} // by table
	for i, statement := range t.spec.Statements {
		if noChangeYet && before == "" && statement.Kind != sqltext.Setup { // A query would fix the isolation level.
			if before, err = s.totalChanges(ctx); err != nil {
				return tool.Result{}, err
			}
		}
		var changed int64
		if result, changed, err = t.run(ctx, s, call, i); err != nil {
			return tool.Result{}, err
		}
		noChangeYet = noChangeYet && changed == 0
		isChanged[statement.Table] = isChanged[statement.Table] || changed > 0
	}
	if !noChangeYet {
		result.Complaint = t.partlyDone(isChanged)
		return result, nil
	}
	after, err := s.totalChanges(ctx)
	switch {
	case err != nil || after != before:
		return result, err
	case t.has(sqltext.Change):
		return tool.Result{}, errors.New("no row matched")
	case t.has(sqltext.Notify):
		return result, nil
	}
	// A function may have acted outside the database, so this is committed, and not called harmless.
	result.Complaint = "it changed no row"
	return result, nil
}

// partlyDone complains of a table that was to be changed and was not, as when an UPDATE misses and its audit row is written.
// It goes by table, since a DELETE or UPDATE before an INSERT into the same one is meant to miss at times.
func (t *transaction) partlyDone(isChanged map[string]bool) string {
	for i, statement := range t.spec.Statements {
		if statement.Table != "" && !isChanged[statement.Table] && !t.spec.NeedNotChange && !t.has(sqltext.Other) {
			return fmt.Sprintf("statement %d of %d changed no row, though another did", i+1, len(t.spec.Statements))
		}
	}
	return ""
}

func (t *transaction) has(kind sqltext.Kind) bool {
	return slices.ContainsFunc(t.spec.Statements, func(s sqltext.Statement) bool { return s.Kind == kind })
}

// run runs the statement at that index. Only the last has a result.
func (t *transaction) run(ctx context.Context, s session, call tool.Call, i int) (result tool.Result, changed int64, err error) {
	out := &table{}
	isLast := i == len(t.spec.Statements)-1
	if isLast {
		out = &table{keeps: true, json: t.spec.JSON, room: call.MaxBytes, stopsWhenFull: !call.Write}
	}
	changed, err = s.run(ctx, t.spec.Statements[i], call.Args, out)
	if err != nil && !errors.Is(err, errFull) {
		return tool.Result{}, 0, err
	}
	touched := max(changed, out.count)
	if isLast {
		if result, err = t.result(out, touched); err != nil {
			return tool.Result{}, 0, err
		}
	}
	if t.spec.MustChange && touched == 0 {
		return tool.Result{}, 0, fmt.Errorf("statement %d of %d matched no row", i+1, len(t.spec.Statements))
	}
	if t.spec.Statements[i].Table != "" { // The rows that it returns are rows that it changed.
		return result, touched, nil
	}
	return result, changed, nil
}

func (t *transaction) result(out *table, touched int64) (tool.Result, error) {
	switch {
	case t.spec.One && touched == 0:
		return tool.Result{}, tool.NotFound(errors.New("no row matches"))
	case t.spec.One && touched > 1:
		return tool.Result{}, errors.New("several rows match, where one was expected")
	case len(out.columns) == 0:
		return tool.Result{Value: exact.NewObject(exact.Field{Name: "rows_changed", Value: exact.NewInt(touched)})}, nil
	case t.spec.One && len(out.rows) == 1:
		return tool.Result{Value: out.rows[0]}, nil
	}
	return tool.Result{Value: exact.NewArray(out.rows...), Cut: out.isFull()}, nil
}
