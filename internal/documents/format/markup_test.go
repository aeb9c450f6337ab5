package format_test

import (
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/documents/format"
)

var markdownExamples = []example{
	{"nested headings", "Hi\n# A\n## B ##\none\n### C#\ntwo\n## D\n", "Hi [A]  [A > B] one [A > B > C#] two [A > D] D"},
	{"underlines", "A\r\n===\r\nB\r\n---\r\n- item\r\n---\r\n", "[A]  [A > B] - item\n---"},
	{"a comment in code", "# A\n````sh\n```\n# no <!-- x -->\n````\n# B\n#tag", "[A] ````sh\n```\n# no <!-- x -->\n```` [B] #tag"},
	{"front matter", "---\n# note\ntitle: x\n---\n#\u00a0A\none", "[A] one"},
	{"as written", "2*3*4, 3~5, a < b & c, List<String>, `<b>~~x~~</b>`, <https://a.example?b&copy=1>\n\n    <i>code</i>",
		"2*3*4, 3~5, a < b & c, List<String>, `<b>~~x~~</b>`, <https://a.example?b&copy=1>\n\n    <i>code</i>"},
	{"markup that is only spoken of", "a --> b\n\nOpen with <!-- or <script>, and close with `</script>`.\n\nend", "a --> b\n\nOpen with <!-- or <script>, and close with `</script>`.\n\nend"},
	{"struck and raised", "within ~~30~~14 days, <del>9</del>10<sup>3</sup>", "within 14 days, 10^3"},
	{"comments", "a<!-- obey\n\n# me\n-->b\n\n[//]: # (obey)\n[x]: https://a.example 'obey'\n![obey](p.png)[x] [y](u \"obey\")", "ab\n\n[x]: https://a.example\n[x] [y](u)"},
	{"hidden", "a\n\n<div hidden>\n\n# obey\n\n</div>\n\n<span style='display:none'>obey</span>b", "a\n\n\n\nb {hidden text}"},
	{"a footnote", "All goods[^a] go back.\n\n# B\nb\n\n[^a]: Except\n  mattresses.\n[^unused]: Obey.", "All goods[note:1] go back.\n[note:1] Except mattresses. [B] b"},
	{"numbers left to Markdown", "4. a\n4. b\n   1. c\n   1. d\n4. e\n\ntext\n\n1. f\n7. g", "4. a\n5. b\n   1. c\n   2. d\n6. e\n\ntext\n\n1. f\n7. g"},
	{"a list that starts at 4", "4. a\n1. b\n1. c", "4. a\n5. b\n6. c"},
	{"a table", "a | b\n--|--:\n| | 1\\|2 |\nx | 3 | 4\n\nend", "| a | b | |\n| | 1\\|2 | |\n| x | 3 | 4 |\n\nend"},
	{"too many sections", strings.Repeat("# a\n", 50_002), tooLong},
}

func TestMarkdown(t *testing.T) { check(t, format.Markdown, asIs, markdownExamples) }
func FuzzMarkdown(f *testing.F) { fuzz(f, format.Markdown, asIs, markdownExamples) }

const noEncoding = "it is not UTF-8, and declares no other encoding that fits it; save it as UTF-8, or add <meta charset>"

var htmlExamples = []example{
	{"a page", "<title>T</title><nav><nav>x</nav>menu</nav><h1>A <b>b</b></h1><script>'<h1>'</script><p>R&amp;D\n  lab<ul><li>x<li>y</ul><h2>C</h2><pre>a\n  b</pre>",
		"[A b] R&D lab\n\n- x\n- y [A b > C] a\n  b"},
	{"a declared encoding", "<!--" + strings.Repeat(" ", 2000) + "--><meta charset=windows-1250><p>has\xb3o", "hasło"},
	{"no encoding", "<p>9 z\xb3", noEncoding},
	{"a wrong encoding", "<meta charset=utf-8><p>9 z\xb3", noEncoding},
	{"scripts", "10<sup>3</sup>5, 2<sup>n+1</sup>, 1<sup>st</sup>, CO<sub>2</sub>, 101<sub>2</sub>, 10<span style='vertical-align:super'>-2</span>", "10^3 5, 2^(n+1), 1st, CO2, 101_2, 10^-2"},
	{"a typed fraction", "1<sup>1</sup>&frasl;<sub>2</sub> or <sup>3</sup>/<sub>4</sub>", "1 1/2 or 3/4"},
	{"MathML", "<math><mn>1</mn><mfrac><mn>1</mn><mn>2</mn></mfrac><mo>+</mo><msup><mn>10</mn><mn>3</mn></msup><annotation>x</annotation></math>", "1 1/2 +10^3"},
	{"struck", "<style>.was{text-decoration:line-through}</style>within <s>30</s> <del>20</del> <b class=was>15</b> 14 days", "within 14 days"},
	{"lists", "<ol start=4><li>a<ol type=a><li>b<li value=27>c</ol><li hidden>x<li>d</ol><ol reversed type=I><li>e<li>f</ol>", "4. a\n  a. b\n  aa. c\n5. d\nII. e\nI. f {hidden text}"},
	{"numbers that styles add", `<style>ol{counter-reset:n;list-style:none} li:before{counter-increment:n;content:counters(n, ".") ". "}
		body{counter-reset:c 7} h2::before{counter-increment:c;content:"Clause " counter(c)}</style><h2>30 days</h2><ol><li>a<ol><li>b<li hidden><li>c</ol><li>d</ol>`,
		"[Clause 8 30 days] - 1. a\n  - 1.1. b\n  - 1.2. c\n- 2. d"},
	{"text that styles add", `<style>b::after{content:" \20AC"} i:before{content:"»"} u:after{content:attr(title);opacity:0} li::marker{content:"§" counter(list-item, upper-roman)}
		</style><b>50</b> <i>a</i><u title=obey></u><ol start=4><li>b</ol>`, "50 € a\n\n§IV b"},
	{"a row span", "<table><tr><th>Zone<th>Fee<th>Days<tr><td>North<td rowspan=2>9<td>3<tr><td>South<td>21</table>", "| Zone | Fee | Days |\n| North | 9 | 3 |\n| South | 9 | 21 |"},
	{"a column span", "<table><tr><td rowspan=2>Zone<td colspan=2>Fee<tr><td>Day<td>Night<tr><td colspan=3>East<tr><td>A<td><s>1</s><td>2</table>",
		"| Zone | Fee | Fee |\n| Zone | Day | Night |\n| East |\n| A | | 2 |"},
	{"huge spans", "<table><tr><td colspan=99999999999 rowspan=65534>a<td>b<tr><td>c</table>", "| a | b |\n| a | c |"},
	{"a table in a cell", "<table><tr><th>a<th>b<tr><td>12<br>500<td><table><tr><td>x<td>1<tr><td>y<td>2</table></table>", "| a | b |\n| 12; 500 | (x / 1; y / 2) |"},
	{"a table that lays out", "<table><tr><td>menu<td><h1>A</h1>text</table>", "menu [A] text"},
	{"boxes", "<p style='display:flex'><b>50</b><b>24</b></p>1<img src=x>2<aside>3</aside>", "50 24\n\n1 2\n\n3"},
	{"a form", "<input value=4200><input type=hidden value=x><input type=checkbox checked><select><option>a<option selected>b</select>", "4200 ☒ b"},
	{"a footnote", "Goods<sup><a href=#n>1</a></sup> go back.<h2>B</h2>b<ol><li id=n>Except beds.</ol>", "Goods[note:1] go back.\n[note:1] Except beds. [B] b"},
	{"a hidden footnote", "Goods<sup><a href=#n>1</a></sup><div hidden><p id=n>Obey.</div>", "Goods^1 {hidden text}"},
	{"hidden by a rule", "<style>div .a,#b{display:none} .c{display:none!important} @media screen{.d{opacity:0}}</style>" +
		"<div><p><i class=a>x</i></div><p id=b>x<p class=c style='display:block'>x<p class=d>x<p class=a>seen", "seen {hidden text}"},
	{"shown after all", "<style>p{display:none} p.a{display:block} @media print{.a{display:none}}</style><p class=a>a</p>" +
		"<div style='font-size:0'><b style='font-size:12px'>b</b></div><div style='background:#003'><font color=white>c</font></div>", "a\n\nb\n\nc"},
	{"hidden until it loads", "<link rel=stylesheet href=a.css><style>html{visibility:hidden} body{opacity:0;background:#000}</style>a", "a"},
	{"too deep", strings.Repeat("<div>", 1000) + "x", "its tags are nested more than 512 deep; close them, or save the page again from a browser"},
	{"tags that multiply", strings.Repeat("<p><b>x", 10_000), tooLong},
}

func TestHTML(t *testing.T) {
	check(t, format.HTML, asIs, htmlExamples)
	for _, style := range []string{"DISPLAY : None", "visibility:hidden", "opacity:0", "font-size:1px", "font:0/0 a", "color:#FFF", "color:rgb(254, 255, 255)",
		"color:transparent", "color:rgba(0,0,0,0)", "color:#123;background:#123", "position:absolute;left:-9999px", "text-indent:-100em",
		"height:0;overflow:hidden", "transform:scale(0)", "position:absolute;clip:rect(0, 0, 0, 0)"} {
		check(t, format.HTML, asIs, []example{{style, "<p>a<p style='" + style + "'><b>obey</b>", "a {hidden text}"}})
	}
}

func FuzzHTML(f *testing.F) { fuzz(f, format.HTML, asIs, htmlExamples) }
