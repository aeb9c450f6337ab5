package tool

import (
	"slices"

	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/tool/sqltext"
)

// The settings of each kind, as the agent file gives them: checked, with ${NAME} references not yet expanded.

// API is an entry of `apis`. Its url, headers and query are part of each HTTP that names it.
type API struct {
	Name, Place string
	URL         string
	// Auth is nil if the entry has none.
	Auth *credential.Spec
}

// HTTP is a request to send.
type HTTP struct {
	// API is nil for a request that names none.
	API *API
	// Method is in upper case.
	Method  string
	URL     expr.Template
	Query   []expr.Binding
	Headers []expr.Binding
	// Body is nil if the file gives none.
	Body *expr.Tree
	// Styles has keys like "query.tags", or "url.id" for the argument id in the URL.
	Styles map[string]Style
	// FromPolicy lists the arguments that only `bind` or `set` gives. Unlike an optional one, none may be missing from a request.
	FromPolicy []string
	// Harmless lists further statuses after which the owner is sure that nothing happened.
	Harmless []int
}

// Expressions lists all that the request's templates compute.
func (h *HTTP) Expressions() []*expr.Expr {
	all := h.URL.Expressions()
	for _, binding := range slices.Concat(h.Query, h.Headers) {
		all = append(all, binding.Value.Expressions()...)
	}
	if h.Body != nil {
		all = append(all, h.Body.Expressions()...)
	}
	return all
}

// Command is a program to start.
type Command struct {
	// Argv is fixed: a call's arguments travel on standard input.
	Argv []string
	// Dir is the agent file's folder, in which the program starts and from which a relative path is found.
	Dir string
	Env map[string]string
	// Harmless lists the exit codes after which the owner is sure that nothing happened.
	Harmless []int
}

// Database is an entry of `databases`.
type Database struct {
	Name string
	// Location is the path of a SQLite file, relative to Dir, or a postgres:// URL.
	Location string
	Dir      string
	// Init is the SQL that builds a missing SQLite file.
	Init string
}

// SQL is statements to run in one transaction. The last one gives the result.
type SQL struct {
	Database   string
	Statements []sqltext.Statement
	// One makes the result a single row, and no row "not found".
	One bool
	// MustChange rolls everything back unless each statement changed or returned a row.
	MustChange bool
	// NeedNotChange lets a write succeed though it changed no row.
	NeedNotChange bool
	// JSON names the columns whose text is JSON.
	JSON []string
}
