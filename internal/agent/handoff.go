package agent

import "github.com/bridle/bridle/internal/tool"

// HandsOff reports whether the tool gives its conversation to people.
func (t *Tool) HandsOff() bool { return t.Builtin == tool.HandOff }
