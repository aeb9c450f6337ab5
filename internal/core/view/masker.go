package view

import (
	"slices"
	"strings"
	"sync"

	"github.com/bridle/bridle/internal/core/fold"
)

// Masker is MaskOf for whoever masks a little text at each event of a growing conversation. It reads a settled call,
// which cannot change, only once. The zero Masker is ready, and safe for concurrent use.
type Masker struct {
	mutex        sync.Mutex
	conversation *fold.Conversation
	names        []string
	// settled holds the values of the calls that have been read for good.
	settled []sensitiveValue
	read    map[*fold.Call]bool
}

// Of masks as MaskOf does.
func (k *Masker) Of(c *fold.Conversation) Mask {
	m := Mask{names: sensitiveNames(c)}
	if len(m.names) == 0 {
		return m
	}
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if k.conversation != c || !slices.Equal(k.names, m.names) {
		k.conversation, k.names, k.settled, k.read = c, m.names, nil, map[*fold.Call]bool{}
	}
	var others []sensitiveValue
	for _, run := range c.Runs {
		others = m.collect(others, run.Caller.Attributes, false)
		for _, call := range run.Calls {
			if !call.Status.IsSettled() {
				others = m.collectCall(others, call)
			} else if !k.read[call] {
				k.settled, k.read[call] = m.collectCall(k.settled, call), true
			}
		}
	}
	settled := k.settled
	m.replace = func(text string) string {
		// A replacer of every value would cost more to make than it does to look for each.
		if found := append(foundIn(text, settled), foundIn(text, others)...); len(found) > 0 {
			return replacer(found).Replace(text)
		}
		return text
	}
	return m
}

func foundIn(text string, values []sensitiveValue) (found []sensitiveValue) {
	for _, value := range values {
		if strings.Contains(text, value.plain) || (value.escaped != value.plain && strings.Contains(text, value.escaped)) {
			found = append(found, value)
		}
	}
	return found
}
