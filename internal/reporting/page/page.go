// Package page writes self-contained HTML: no script, and nothing loaded from elsewhere.
package page

import (
	"embed"
	"html/template"
	"io"
	"sync"

	"github.com/bridle/bridle/internal/authoring/trial/redteam"

	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/view"
)

//go:embed *.html
var files embed.FS

// The templates escape markup, and `text` shows the characters that could hide or reorder words.
var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"text": texts.SafeBlock}).ParseFS(files, "*.html"))
})

// Trajectory writes the page of one run.
func Trajectory(w io.Writer, t view.Trajectory) error {
	return templates().ExecuteTemplate(w, "trajectory.html", t)
}

// RedTeam writes the report of a red team, with every transcript.
func RedTeam(w io.Writer, r redteam.Report) error {
	return templates().ExecuteTemplate(w, "redteam.html", r)
}
