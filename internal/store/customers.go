package store

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// customerKey is a principal as staff search for it: the same in any case, and however its accents were typed.
// Upper case comes first, since a letter such as Σ has two lower cases.
func customerKey(principal string) string {
	return strings.ToLower(strings.ToUpper(norm.NFC.String(principal)))
}

// keyOldCustomers finishes what the third migration begins with SQL's lower, which knows the letters A to Z alone.
func (tx *Tx) keyOldCustomers() error {
	principals, err := collect(rows(tx.ctx, tx.Reader, scanOne[string], "SELECT DISTINCT principal FROM runs"))
	if err != nil {
		return err
	}
	for _, principal := range principals {
		key := customerKey(principal)
		if key == lowerASCII(principal) {
			continue
		}
		if err := tx.exec("UPDATE runs SET customer = $1 WHERE principal = $2", key, principal); err != nil {
			return err
		}
	}
	return nil
}
