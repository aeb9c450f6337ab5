package tool

// Style is a way to write a list or an object into a query, a form, a header or a path.
type Style string

// The styles, as they write [1, 2] and {a: 1, b: 2}. With none, a list repeats its name and an object is JSON.
const (
	Comma  Style = "comma"  // 1,2 and a,1,b,2
	Space  Style = "space"  // 1 2 and a 1 b 2
	Pipe   Style = "pipe"   // 1|2 and a|1|b|2
	Tab    Style = "tab"    // likewise
	Pairs  Style = "pairs"  // 1,2 and a=1,b=2
	Label  Style = "label"  // 1.2 and a=1.b=2
	Matrix Style = "matrix" // ;x=1;x=2 after ";x=", and ;a=1;b=2 after ";"
	Fields Style = "fields" // x=1&x=2 and a=1&b=2
	Deep   Style = "deep"   // x[]=1&x[]=2 and x[a]=1&x[b]=2
	JSON   Style = "json"   // any value as JSON, even text
)

// StylesIn lists the styles that each section of a request can take.
var StylesIn = map[string][]Style{
	"url":     {Comma, Space, Pipe, Tab, Pairs, Label, Matrix, JSON},
	"query":   {Comma, Space, Pipe, Tab, Fields, Deep, JSON},
	"headers": {Comma, Space, Pipe, Pairs, JSON},
	"body":    {Comma, Space, Pipe, Tab, Fields, Deep, JSON},
}
