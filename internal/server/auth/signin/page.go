package signin

import (
	"html/template"
	"net/http"
)

var page = template.Must(template.New("").Parse(`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Not signed in · bridle</title>
<main>
<h1>You are not signed in</h1>
<p>{{.Text}}</p>
<p><a href="{{.Console}}">Back to the console</a></p>
</main>
`))

// Write answers with a page that says why, and leads back to the console at the server's public URL.
func (r *Refusal) Write(w http.ResponseWriter, publicURL string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(r.Status)
	_ = page.Execute(w, struct{ Text, Console string }{r.Text, publicURL + console}) // If the client has gone there is nobody to tell.
}
