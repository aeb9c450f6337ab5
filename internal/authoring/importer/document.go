package importer

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

const byteOrderMark = "\uFEFF"

var firstIndent = pattern.New(`\n([ \t]+)`)

// Document is an agent file that is being changed, with its comments and layout.
type Document struct {
	path, original string
	// text has no byte order mark, and ends its lines with "\n".
	text  string
	value exact.Value
	// err is the first change that could not be made.
	err error
}

// Open reads a file.
func Open(path string) (*Document, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if !utf8.Valid(data) {
		return nil, fmt.Errorf("%s is not UTF-8; save it as that, and run this again", path)
	}
	d := &Document{path: path, original: string(data), text: strings.ReplaceAll(strings.TrimPrefix(string(data), byteOrderMark), "\r\n", "\n")}
	d.value, err = valueOf(path, d.text)
	return d, err
}

func valueOf(path, text string) (exact.Value, error) {
	root, err := yamlfile.Parse(path, text)
	value := root.Value()
	return value, cmp.Or(err, root.Err())
}

// Set adds or replaces the value under a path of keys, or removes it if it is Absent.
func (d *Document) Set(value exact.Value, path ...string) {
	wanted := with(d.value, value, path)
	d.change(wanted, path, func(s source) (string, error) { return s.set(wanted, path) })
}

// Add puts new fields in the object under a path of keys.
func (d *Document) Add(fields exact.Value, path ...string) {
	if len(fields.Fields) > 0 && len(at(d.value, path).Fields) == 0 {
		d.Set(exact.NewObject(fields.Fields[0]), path...)
		fields.Fields = fields.Fields[1:]
	}
	if len(fields.Fields) == 0 {
		return
	}
	wanted := with(d.value, exact.NewObject(slices.Concat(at(d.value, path).Fields, fields.Fields)...), path)
	d.change(wanted, path, func(s source) (string, error) { return s.add(fields.Fields, path) })
}

// Update is Set for only the parts that differ, so that the comments among the others stay.
func (d *Document) Update(value exact.Value, path ...string) {
	old := at(d.value, path)
	switch {
	case old.IsZero() == value.IsZero() && old.Equal(value):
	case !slices.ContainsFunc(old.Names(), value.Has):
		d.Set(value, path...)
	default:
		for _, name := range slices.Concat(value.Names(), old.Without(value.Names()...).Names()) {
			d.Update(value.Get(name), append(slices.Clip(path), name)...)
		}
	}
}

// change reads the new text back, which must hold what is wanted and nothing else.
func (d *Document) change(wanted exact.Value, path []string, editYAML func(source) (string, error)) {
	if d.err != nil {
		return
	}
	text, err := d.edited(wanted, editYAML)
	var got exact.Value
	if err == nil {
		got, err = valueOf(d.path, text)
	}
	if err != nil {
		d.err = fmt.Errorf("%s cannot be written: %w", strings.Join(path, "."), err)
	}
	if errors.Is(err, errNotWrittenOut) || (err == nil && !got.Equal(wanted)) {
		d.err = fmt.Errorf("%s: %s cannot be written without changing something else; write that entry out, with no YAML anchor or alias",
			d.path, strings.Join(path, "."))
	}
	d.text, d.value = text, wanted
}

func (d *Document) edited(whole exact.Value, editYAML func(source) (string, error)) (string, error) {
	if !jsontext.Value(d.text).IsValid() {
		s, err := parseSource(d.text)
		if err != nil {
			return "", err
		}
		return editYAML(s)
	}
	text := jsontext.Value(whole.String())
	if indent := firstIndent().FindStringSubmatch(d.text); indent != nil {
		if err := text.Indent(jsontext.WithIndent(indent[1])); err != nil {
			return "", err
		}
	}
	return string(text) + "\n", nil
}

func at(object exact.Value, path []string) exact.Value {
	for _, name := range path {
		object = object.Get(name)
	}
	return object
}

func with(object, value exact.Value, path []string) exact.Value {
	switch {
	case len(path) == 0:
		return value
	case len(path) == 1 && value.IsZero():
		return object.Without(path[0])
	}
	return object.With(path[0], with(object.Get(path[0]), value, path[1:]))
}

// Save replaces the file in one step, if there are changes and check passes a draft of them.
func (d *Document) Save(check func(draft string) error) error {
	text := d.text
	if text == strings.ReplaceAll(strings.TrimPrefix(d.original, byteOrderMark), "\r\n", "\n") {
		return nil
	}
	if strings.Contains(d.original, "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if strings.HasPrefix(d.original, byteOrderMark) {
		text = byteOrderMark + text
	}
	// The draft is checked beside d.path, not beside what that links to, since the paths in it are relative to d.path.
	draft, err := texts.WriteDraft(d.path, text)
	if err != nil {
		return err
	}
	defer os.Remove(draft)
	if err := check(draft); err != nil {
		return errors.New("nothing was written, because the file would no longer load:\n" + strings.ReplaceAll(err.Error(), draft, d.path))
	}
	if now, err := os.ReadFile(d.path); err != nil || string(now) != d.original {
		return fmt.Errorf("%s has changed since it was read, so it is left as it is; run the command again", d.path)
	}
	return texts.ReplaceFile(d.path, text)
}
