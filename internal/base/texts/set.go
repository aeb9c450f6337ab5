package texts

import "strings"

// Set holds texts that are looked for in others. Neither adding one nor looking costs more as it grows. The zero Set is empty.
type Set struct {
	root    setNode
	longest int
}

// setNode is a node of a radix tree. Its children's labels each begin with another byte.
type setNode struct {
	label    string
	isMember bool
	children []*setNode
}

func (n *setNode) child(first byte) *setNode {
	for _, child := range n.children {
		if child.label[0] == first {
			return child
		}
	}
	return nil
}

// Add ignores "".
func (s *Set) Add(member string) {
	s.longest = max(s.longest, len(member))
	for node, rest := &s.root, member; rest != ""; {
		next := node.child(rest[0])
		if next == nil {
			node.children = append(node.children, &setNode{label: rest, isMember: true})
			return
		}
		shared := 1
		for shared < min(len(rest), len(next.label)) && rest[shared] == next.label[shared] {
			shared++
		}
		if shared < len(next.label) {
			*next = setNode{label: next.label[:shared], children: []*setNode{{next.label[shared:], next.isMember, next.children}}}
		}
		node, rest = next, rest[shared:]
		node.isMember = node.isMember || rest == ""
	}
}

// match returns the length of the longest member with which text begins, and whether a longer one begins with all of text.
func (s *Set) match(text string) (length int, mayGoOn bool) {
	for node, at := &s.root, 0; ; {
		if at == len(text) {
			return length, len(node.children) > 0
		}
		if node = node.child(text[at]); node == nil {
			return length, false
		}
		if !strings.HasPrefix(text[at:], node.label) {
			return length, strings.HasPrefix(node.label, text[at:])
		}
		if at += len(node.label); node.isMember {
			length = at
		}
	}
}

// Replace replaces each member in text. Where several begin at one place it takes the longest, so that no rest of it shows.
func (s *Set) Replace(text, with string) string {
	var out strings.Builder
	copied := 0
	for at := 0; at < len(text); {
		length, _ := s.match(text[at:])
		if length > 0 {
			out.WriteString(text[copied:at])
			out.WriteString(with)
			copied = at + length
		}
		at += max(length, 1)
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}
