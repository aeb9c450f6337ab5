// Package console holds the console and the customer chat: plain files, which a browser runs as they are.
// It also adds up the figures for their charts.
package console

import (
	"embed"
	"path"
	"strings"
)

//go:embed static
var files embed.FS

// The system's own table is not asked: on Windows it can name a type that a browser refuses to run.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".svg":  "image/svg+xml",
}

// File returns what is served at a URL's path, if anything is.
func File(urlPath string) (content []byte, contentType string, found bool) {
	if strings.HasSuffix(urlPath, "/") {
		urlPath += "index.html"
	}
	content, err := files.ReadFile("static" + urlPath)
	return content, contentTypes[path.Ext(urlPath)], err == nil
}
