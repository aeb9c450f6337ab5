package page

import (
	"io"

	"github.com/bridle/bridle/internal/authoring/trial/report"
)

// RedTeam writes the report of a red team, with every transcript.
func RedTeam(w io.Writer, r report.RedTeam) error {
	return templates().ExecuteTemplate(w, "redteam.html", r)
}
