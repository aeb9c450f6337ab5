package ledger

import (
	"errors"
	"io"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

const bufferSize = 64 << 10

// newDecoder leaves repeated names to readObject and bad text to decodeString, which can say in which row they are.
// Names and values are compared as they are written, so that an escape cannot spell one in a second way.
func newDecoder(in io.Reader) *jsontext.Decoder {
	return jsontext.NewDecoder(in, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// enter reads the bracket that opens an object or a list, and reports false if the next token is another.
func enter(in *jsontext.Decoder, bracket jsontext.Kind) (bool, error) {
	token, err := in.ReadToken()
	if err != nil {
		return false, err
	}
	return token.Kind() == bracket, nil
}

// readRaw returns the next name or value as it is written.
func readRaw(in *jsontext.Decoder) (string, error) {
	value, err := in.ReadValue()
	return string(value), err
}

// readObject puts the values of the named fields in values. It reports whether the next value has each once, and no other.
func readObject(in *jsontext.Decoder, names, values []string) (bool, error) {
	clear(values)
	if in.PeekKind() != '{' {
		return false, in.SkipValue()
	}
	if _, err := in.ReadToken(); err != nil {
		return false, err
	}
	fields := 0
	for ; in.PeekKind() != '}'; fields++ {
		name, err := in.ReadValue()
		if err != nil {
			return false, err
		}
		field := slices.Index(names, string(name))
		value, err := in.ReadValue()
		if err != nil {
			return false, err
		}
		if field >= 0 {
			values[field] = string(value)
		}
	}
	_, err := in.ReadToken()
	return fields == len(names) && !slices.Contains(values, ""), err
}

// asFault turns a decoder's error into fault if the content is to blame, and not the reader.
func asFault(err error, fault *Broken) error {
	if damagedText, ok := errors.AsType[*Broken](err); ok {
		return damagedText
	}
	_, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, io.EOF), isSyntax && errors.Is(err, io.ErrUnexpectedEOF):
		return broken(notAnExport)
	case isSyntax, err == nil:
		return fault
	}
	return err
}

// integer returns -1 unless the value is at most 15 digits, which every language reads exactly.
func integer(raw string) int64 {
	value, err := strconv.ParseUint(raw, 10, 63)
	if err != nil || len(raw) > 15 {
		return -1
	}
	return int64(value)
}

// unquote takes the quotes off a string and leaves its escapes alone.
func unquote(raw string) (string, bool) {
	if len(raw) < 2 || raw[0] != '"' {
		return "", false
	}
	return raw[1 : len(raw)-1], true
}

// decodeString refuses what is not Unicode text, rather than replacing it.
func decodeString(raw string) ([]byte, bool) {
	text, err := jsontext.AppendUnquote(make([]byte, 0, len(raw)), raw)
	return text, err == nil
}
