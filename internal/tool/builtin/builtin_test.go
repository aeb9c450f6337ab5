package builtin_test

import (
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/test/tooltest"
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/builtin"
)

func toolOf(t *testing.T, name, workspace string) tool.Tool {
	t.Helper()
	subject, err := builtin.New(name, workspace)
	tooltest.Must(t, err)
	return subject
}

func with(name, text string) string {
	return exact.NewObject().With(name, exact.NewString(text)).String()
}

const tooLong = "harmless: ...too many digits"

var sums = map[string]string{
	"11/18*162": "99", "0.1 + 0.2": "0.3", "1/3": "0." + strings.Repeat("3", 34), "-2/3": "-0." + strings.Repeat("6", 33) + "7",
	"2 + 3 * 4 - 10 / 4": "11.5", "8 - 3 - 2": "3", "-(.5 + 1.) * +2": "-3", "1--1": "2", "010 + 08": "18", "-0": "0",
	"7.5 % 2": "1.5", "-7 % 3": "-1", "7 % (-3)": "1", "-2^2": "-4", "2**3**2": "512", "(-2)^-3": "-0.125",
	"9007199254740993123 + 1": "9007199254740993124", "2^200": "1606938044258990275541962092341162602522202993782792835301376",
	"(1 + 0.05/12)^360": "4.4677443140061...", "（１２．５＋２）×４ ÷ ２\u3000− 1": "28",
	"1/0": "harmless: division by zero", "1%0": "harmless: division by zero", "0^-1": "harmless: division by zero",
	"9^9^9": tooLong, "(9^999)^999": tooLong, "10^500": tooLong, "10^-500": tooLong,
	"4^0.5": "harmless: ...whole number", "50% - 3": "harmless: ...percentage", "80 * 15%": "harmless: ...percentage",
	"": "harmless: ...ends where a number", "(1": "harmless: ...or )", "1)": "harmless: ')'...", "1,000": "harmless: ','...",
	"2²": "harmless: '²'...", "1 2": "harmless: '2'...", "2(3)": "harmless: '('...", "1e3": "harmless: 'e'...",
	"0x10": "harmless: 'x'...", "7//2": "harmless: '/'...", "1.2.3": "harmless: '.'...", "abs(1)": "harmless: 'a'...",
	strings.Repeat("(", 100000): "harmless: ...longer than",
}

func TestCalculate(t *testing.T) {
	for expression, want := range sums {
		tooltest.Want(t, toolOf(t, "calculate", ""), tooltest.Read(with("expression", expression)), want)
	}
}

// Any text gives a harmless error, or a JSON number that the calculator reads back as itself.
func FuzzCalculate(f *testing.F) {
	for expression := range sums {
		f.Add(expression[:min(len(expression), 100)])
	}
	f.Fuzz(func(t *testing.T, expression string) {
		calculate := toolOf(t, "calculate", "")
		got := tooltest.Outcome(t.Context(), calculate, tooltest.Read(with("expression", expression)))
		if strings.HasPrefix(got, "harmless: ") {
			return
		}
		if value, err := exact.Parse(got); err != nil || value.Kind != exact.Number {
			t.Fatalf("%q gave %s", expression, got)
		}
		tooltest.Want(t, calculate, tooltest.Read(with("expression", got)), got)
	})
}

func TestNumbersAndDays(t *testing.T) {
	for _, c := range []struct{ name, args, want string }{
		{"add", `{"numbers": [0.1, 0.2, 1e2]}`, "100.3"},
		{"add", `{"numbers": []}`, "harmless: ...empty"},
		{"add", `{"numbers": ["1"]}`, "harmless: ...holds text"},
		{"subtract", `{"numbers": [10, 3, 2]}`, "5"},
		{"multiply", `{"numbers": [89.99, 3]}`, "269.97"},
		{"multiply", `{"numbers": [1e400, 1e400]}`, tooLong},
		{"divide", `{"numbers": [1, 3, 0.5, 2]}`, "0.333..."},
		{"divide", `{"numbers": [1, 0]}`, "harmless: division by zero"},
		{"calc_days", `{"start_date": "2026-08-30", "end_date": "2026-09-01"}`, "3"},
		{"calc_days", `{"start_date": "2028-02-29", "end_date": "2028-02-29"}`, "1"},
		{"calc_days", `{"start_date": "1600-01-01", "end_date": "1999-12-31"}`, "146097"},
		{"calc_days", `{"start_date": "2026-08-30", "end_date": "2026-08-29"}`, "harmless: end_date is before start_date"},
		{"calc_days", `{"start_date": "2026-02-29", "end_date": "2026-03-01"}`, "harmless: start_date is not a date..."},
		{"calc_days", `{"start_date": "2026-02-01", "end_date": "soon"}`, "harmless: end_date is not a date..."},
	} {
		tooltest.Want(t, toolOf(t, c.name, ""), tooltest.Read(c.args), c.want)
	}
}

func TestSignatures(t *testing.T) {
	for name, signature := range builtin.Signatures() {
		_, err := builtin.New(name, "")
		readsFiles, writesFiles := name == "list_files" || name == "read_text_file", name == "create_note" || name == "delete_file"
		readsDocuments := strings.Contains(name, "document") || name == "show_last_sources"
		if signature.Trusted == (readsFiles || readsDocuments) || signature.Writes != (writesFiles || name == "hand_off") || signature.NeedsDocuments != readsDocuments ||
			signature.NeedsWorkspace != (readsFiles || writesFiles) || (signature.NeedsWorkspace || readsDocuments) != (err != nil) {
			t.Errorf("%s is %+v, and with no workspace gives %v", name, signature, err)
		}
	}
	_, err := builtin.New("calc", "")
	tooltest.Refused(t, err, "choose from add, answer_from_documents, calc_days")
}
