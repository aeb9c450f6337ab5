package expr

import (
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
)

// pairs is what a loop with two variables runs over. CEL would give a list's positions as ints, which do not mix with
// our numbers, and an object's keys in a random order.
type pairs struct {
	ref.Val
	keys, values []ref.Val
}

func pairsOfList(list ref.Val) ref.Val {
	p := &pairs{Val: list, values: elements(list.(traits.Lister))}
	for i := range p.values {
		p.keys = append(p.keys, types.Int(i))
	}
	return p
}

func pairsOfObject(object ref.Val) ref.Val {
	fields := object.(traits.Mapper)
	p := &pairs{Val: object, keys: sortedKeys(fields)}
	for _, key := range p.keys {
		p.values = append(p.values, fields.Get(key))
	}
	return p
}

// Fold is how CEL loops.
func (p *pairs) Fold(folder traits.Folder) {
	for i, key := range p.keys {
		if !folder.FoldEntry(widen(key), p.values[i]) {
			return
		}
	}
}
