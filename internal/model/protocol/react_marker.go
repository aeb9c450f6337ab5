package protocol

import (
	"iter"
	"strings"
)

type label int

const (
	unlabelled label = iota
	thought
	action
	actionInput
	observation
	finalAnswer
)

var labels = map[string]label{
	"thought": thought, "action": action, "action input": actionInput, "observation": observation, "final answer": finalAnswer,
}

// section is a marker and the text up to the next one.
type section struct {
	label label
	body  string
	// start is the offset of the marker's line, and bodyStart that of what follows the marker.
	start, bodyStart int
}

// sections cuts text at its markers. The first section is whatever precedes them, and is unlabelled.
func sections(text string) iter.Seq[section] {
	return func(yield func(section) bool) {
		var current section
		offset := 0
		for line := range strings.Lines(text) {
			if found, length := marker(line); found != unlabelled {
				current.body = strings.TrimSpace(text[current.bodyStart:offset])
				if !yield(current) {
					return
				}
				current = section{label: found, start: offset, bodyStart: offset + length}
			}
			offset += len(line)
		}
		current.body = strings.TrimSpace(text[current.bodyStart:])
		yield(current)
	}
}

// maxMarkerBytes is more than any marker takes, indented, numbered and in bold.
const maxMarkerBytes = 48

// marker returns the marker with which line begins, and its length.
func marker(line string) (label, int) {
	colon := strings.IndexAny(line[:min(len(line), maxMarkerBytes)], ":：")
	if colon < 0 {
		return unlabelled, 0
	}
	head := strings.TrimLeft(line[:colon], " \t#")
	words := strings.TrimLeft(head, "*_")
	emphasis := head[:len(head)-len(words)]
	name := strings.TrimRight(words, " \t*_0123456789")
	found := labels[strings.ToLower(strings.ReplaceAll(name, "_", " "))]

	rest := strings.TrimPrefix(line[colon:], ":")
	if len(rest) == len(line)-colon {
		rest = strings.TrimPrefix(rest, "：")
	}
	// Emphasis that was not closed before the colon is closed after it.
	if emphasis != "" && !strings.Contains(words[len(name):], emphasis) {
		rest = strings.TrimPrefix(rest, emphasis)
	}
	return found, len(line) - len(rest)
}
