package tool

import (
	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/base/exact"
)

// Server is an entry of `servers`: an MCP server.
type Server struct {
	Name, Place string
	// Command is nil for a server that is reached at a URL.
	Command *Command
	URL     string
	Headers map[string]string
	// Auth is nil if the entry has none.
	Auth *credential.Spec
}

// MCP is a tool of a server.
type MCP struct {
	Server *Server
	Tool   string
	// Pin is what the server must still offer, or "". Pinned says that the file gave it.
	Pin    string
	Pinned bool
	// NotFound is the words by which an error result says that there is no such thing, or "".
	NotFound string
	// Harmless lists the words by which an error says that nothing happened.
	Harmless []string
	// LacksSchema and LacksDescription say what the server has yet to be asked for. Until then any arguments fit.
	LacksSchema, LacksDescription bool
	// Unusable says why the server's schema cannot check arguments, or is nil. The tool is then neither offered nor run.
	Unusable error

	// Supplied holds the keys of the tool that came from the server.
	Supplied exact.Value
}

// Offer is a tool as its server describes it.
type Offer struct {
	Name, Description string
	Parameters        exact.Value
	// Pin is a digest of the description, a hyphen, and one of the parameters.
	Pin string
}
