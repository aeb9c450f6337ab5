package model

// Memo keeps what a layer has made of a part of a request, so that a run does not pay for its whole history again at
// each step. It serves one goroutine at a time, and requests that all have the same tools.
type Memo struct{ key, value any }

// FromMessage returns what build gives, or gave last time if the message and the key were the same.
// The key names the layer, and all else that the value depends on.
func FromMessage[K comparable, V any](m Message, key K, build func() V) V {
	return recall(m.Memo, pair[Message, K]{m, key}, build)
}

// FromPreamble is FromMessage for what is made of a request's System and Tools.
func FromPreamble[K comparable, V any](r Request, key K, build func() V) V {
	return recall(r.Memo, pair[string, K]{r.System, key}, build)
}

type pair[S, K comparable] struct {
	source S
	key    K
}

func recall[K comparable, V any](m *Memo, key K, build func() V) V {
	if m == nil {
		return build()
	}
	if last, ok := m.key.(K); !ok || last != key {
		m.key, m.value = key, build()
	}
	return m.value.(V)
}
