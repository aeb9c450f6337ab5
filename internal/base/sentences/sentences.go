// Package sentences has what bridle itself says to a user, in each language, and reads a user's yes or no.
package sentences

import (
	"errors"
	"maps"
	"slices"
	"strings"
)

// Languages are those that every sentence is written in. The first is the default.
var Languages = []string{"en", "zh", "pl"}

// Key names a sentence.
type Key string

// Subject stands in a sentence for what it is about.
const Subject = "{what}"

// Wording is an agent's language, and the sentences that its file replaces. The zero Wording is English.
type Wording struct {
	Language string         `json:"language,omitempty"`
	Replaced map[Key]string `json:"sentences,omitempty"`
}

// Say returns a sentence that has no subject.
func (w Wording) Say(key Key) string {
	if text, replaced := w.Replaced[key]; replaced {
		return text
	}
	return catalogue[key][max(slices.Index(Languages, w.Language), 0)]
}

// About returns a sentence with its subject put in.
func (w Wording) About(key Key, subject string) string {
	sentence := w.Say(key)
	if strings.HasSuffix(subject, ".") || strings.HasSuffix(subject, "。") { // It has its own stop.
		sentence = strings.NewReplacer(Subject+".", Subject, Subject+"。", Subject).Replace(sentence)
	}
	return strings.ReplaceAll(sentence, Subject, subject)
}

// Keys lists the names of all the sentences.
func Keys() []string {
	var names []string
	for _, key := range slices.Sorted(maps.Keys(catalogue)) {
		names = append(names, string(key))
	}
	return names
}

// CheckReplacement refuses a text that would hide what a sentence is about.
func CheckReplacement(key Key, text string) error {
	switch hasSubject := strings.Contains(catalogue[key][0], Subject); {
	case strings.TrimSpace(text) == "":
		return errors.New("a sentence cannot be empty; remove it to keep bridle's own")
	case hasSubject && key != NotFound && !strings.Contains(text, Subject):
		return errors.New("this sentence must say what it is about; put " + Subject + " in it")
	case !hasSubject && strings.Contains(text, Subject):
		return errors.New("this sentence is about nothing in particular; remove " + Subject)
	}
	return nil
}
