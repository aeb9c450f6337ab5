package sqltool

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/bridle/bridle/internal/base/exact"
)

var escapeElement = strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace

// encode gives each parameter's text. A list is an array where the server expects one, and otherwise JSON.
func (s postgresSession) encode(ctx context.Context, text string, values []exact.Field) ([][]byte, error) {
	encoded := make([][]byte, len(values))
	for i, field := range values {
		encoded[i] = toPostgres(field.Value)
	}
	if !slices.ContainsFunc(values, func(f exact.Field) bool { return f.Value.Kind == exact.Array }) {
		return encoded, nil
	}
	described, err := s.conn.Prepare(ctx, "", text, nil)
	if err != nil {
		return nil, explainPostgres(err)
	}
	for i, oid := range described.ParamOIDs[:min(len(values), len(described.ParamOIDs))] {
		if values[i].Value.Kind != exact.Array {
			continue
		}
		category, err := s.ask(ctx, "SELECT typcategory FROM pg_catalog.pg_type WHERE oid = "+strconv.FormatUint(uint64(oid), 10))
		if err != nil {
			return nil, err
		}
		if category == "A" {
			encoded[i] = []byte(toArray(values[i].Value, oid == pgtype.JSONArrayOID || oid == pgtype.JSONBArrayOID))
		}
	}
	return encoded, nil
}

func toArray(list exact.Value, ofJSON bool) string {
	elements := make([]string, len(list.Items))
	for i, item := range list.Items {
		switch {
		case item.Kind == exact.Null:
			elements[i] = "NULL"
		case ofJSON:
			elements[i] = `"` + escapeElement(item.String()) + `"`
		case item.Kind == exact.Array:
			elements[i] = toArray(item, false)
		default:
			elements[i] = `"` + escapeElement(string(toPostgres(item))) + `"`
		}
	}
	return "{" + strings.Join(elements, ",") + "}"
}

func toPostgres(value exact.Value) []byte {
	if value.Kind == exact.Absent || value.Kind == exact.Null {
		return nil
	}
	if n, ok := wholeNumber(value); ok {
		return strconv.AppendInt(nil, n, 10)
	}
	return []byte(value.Plain())
}

func fromPostgres(text []byte, oid uint32) exact.Value {
	if text == nil {
		return exact.NullValue()
	}
	switch oid {
	case pgtype.BoolOID:
		return exact.NewBool(string(text) == "t")
	case pgtype.Int2OID, pgtype.Int4OID, pgtype.Int8OID, pgtype.NumericOID, pgtype.Float4OID, pgtype.Float8OID:
		return number(string(text))
	}
	return exact.NewString(string(text))
}
