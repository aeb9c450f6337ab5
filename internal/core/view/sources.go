package view

import (
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/sources"
)

// Source is a passage that was retrieved. An answer cites it by its number.
type Source struct {
	Number     int    `json:"n"`
	DocumentID string `json:"document_id"`
	Section    string `json:"section"`
	Text       string `json:"text"`
	// SHA256 is that of the file, as it was then.
	SHA256 string `json:"sha256"`
}

// Place names the document and the section.
func (s Source) Place() string {
	if s.Section == "" {
		return s.DocumentID
	}
	return s.DocumentID + " · " + s.Section
}

// Sources returns a run's sources, and the run that retrieved them, which is nil if there are none.
func (m Mask) Sources(run *fold.Run) (list []Source, origin *string) {
	retrieval := sources.Of(run)
	list = make([]Source, len(retrieval.Passages))
	for i, passage := range retrieval.Passages {
		masked := m.Value(passage)
		list[i] = Source{i + 1, masked.Get("document_id").Text, masked.Get("section").Text, masked.Get("text").Text, passage.Get("sha256").Text}
		origin = &retrieval.Origin
	}
	return list, origin
}
