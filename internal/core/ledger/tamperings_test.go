package ledger

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode/utf16"

	"golang.org/x/mod/sumdb/note"
)

// A tampering is a file, and how every verifier's verdict on it starts.
type tampering struct {
	name string
	file string
	pins Pins
	want string
	// anyCause lets verifiers name different faults.
	anyCause bool
}

const (
	fiveRows = "CHAIN OK 5 rows\n"
	torn     = "BROKEN: " + notAnExport
)

func at(seq int, cause string) string { return fmt.Sprintf("BROKEN AT seq=%d: %s", seq, cause) }

// swap replaces the first old, which must be there.
func swap(text, old, replacement string) string {
	if !strings.Contains(text, old) {
		panic("the fixture has no " + old)
	}
	return strings.Replace(text, old, replacement, 1)
}

func changed(change func(*memory)) string {
	chain := sample()
	change(chain)
	return chain.export()
}

// reformatted sorts the keys, which puts the bodies first, indents, and writes non-ASCII text raw.
func reformatted(file string, change func(export map[string]any)) string {
	var export map[string]any
	change(*must(&export, json.Unmarshal([]byte(file), &export)))
	return string(must(json.MarshalIndent(export, "", "\t")))
}

func asUTF16(text string, order binary.AppendByteOrder) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		encoded = order.AppendUint16(encoded, unit)
	}
	return string(encoded)
}

func withSignature(change func(signature []byte)) string {
	return changed(func(m *memory) {
		text, encoded, _ := strings.Cut(m.header.Checkpoint, "— bridle ")
		signature := must(base64.StdEncoding.DecodeString(encoded))
		change(signature)
		m.header.Checkpoint = text + "— bridle " + base64.StdEncoding.EncodeToString(signature) + "\n"
	})
}

func withKey(point string) string {
	key := must(note.NewEd25519VerifierKey(keyName, must(hex.DecodeString(point))))
	return changed(func(m *memory) { m.header.Key = key })
}

func tamperings() []tampering {
	return slices.Concat(spellings(), outerFaults(), rowFaults(), bodyFaults(), signatureFaults(), erasures(), pinnings())
}

func spellings() []tampering {
	good := sample().export()
	sorted := reformatted(good, func(map[string]any) {})
	long := sample().add("long", strings.Repeat(`"\ é😀`, 100_000)).export()
	return []tampering{
		{name: "untouched", file: good, want: fiveRows + "Signed by " + sample().header.Key + "\nNo key was pinned"},
		{name: "empty chain", file: newMemory().export(), want: "CHAIN OK 0 rows\n"},
		{name: "sorted and indented", file: sorted, want: fiveRows},
		{name: "CRLF", file: strings.ReplaceAll(good, "\n", "\r\n"), want: fiveRows},
		{name: "long white space", file: swap(good, `:1,`, `:1`+strings.Repeat(" ", 200_000)+`,`), want: fiveRows},
		{name: "other escapes", file: swap(swap(good, `bridle/`, `bridle\/`), `\u00f3`, `\u00F3`), want: fiveRows},
		{name: "UTF-8 mark", file: "\uFEFF" + good, want: fiveRows},
		{name: "UTF-16LE", file: asUTF16(sorted, binary.LittleEndian), want: fiveRows},
		{name: "UTF-16BE", file: asUTF16(sorted, binary.BigEndian), want: fiveRows},
		{name: "long body", file: long, want: "CHAIN OK 6 rows"},
		{name: "long body in UTF-16", file: asUTF16(reformatted(long, func(map[string]any) {}), binary.LittleEndian), want: "CHAIN OK 6 rows"},
		{name: "body that starts with a mark", file: sample().add("x", "\uFEFF{}").export(), want: "CHAIN OK 6 rows"},
	}
}

func outerFaults() []tampering {
	good := sample().export()
	wide := asUTF16(reformatted(good, func(map[string]any) {}), binary.BigEndian)
	faults := []tampering{
		{name: "empty file", file: "", want: torn},
		{name: "half a file", file: good[:len(good)/2], want: torn},
		{name: "no closing brace", file: strings.TrimSuffix(good, "}\n"), want: torn},
		{name: "trailing garbage", file: good + "\x1b[2J", want: torn},
		{name: "trailing quote", file: good + `"`, want: torn},
		{name: "two exports", file: good + good, want: torn},
		{name: "two marks", file: "\uFEFF\uFEFF" + good, want: torn},
		{name: "deep nesting", file: strings.Repeat("[", 100_000), want: torn},
		{name: "form feed", file: "\f" + good, want: torn},
		{name: "repeated salt", file: swap(good, `"salt":`, `"salt":"x","salt":`), want: torn},
		{name: "repeated list", file: swap(good, `"bodies":`, `"bodies":[],"bodies":`), want: torn},
		{name: "upper-case key", file: swap(good, `"rows"`, `"Rows"`), want: torn},
		{name: "extra key", file: swap(good, `"salt":`, `"\u001b[2J":"x","salt":`), want: torn},
		{name: "format 2", file: swap(good, `"format":1`, `"format":2`), want: "BROKEN: the export's format is not 1"},
		{name: "format 1.0", file: swap(good, `"format":1`, `"format":1.0`), want: torn},
		{name: "null checkpoint", file: reformatted(good, func(e map[string]any) { e["checkpoint"] = nil }), want: torn},
		{name: "UTF-16 with half a unit", file: wide + "\x00", want: torn},
		{name: "UTF-16 with a lone high surrogate", file: swap(wide, "\xff\xfd", "\xd8\x00"), want: torn},
		{name: "UTF-16 with a lone low surrogate", file: swap(wide, "\xff\xfd", "\xdc\x00"), want: torn},
	}
	for _, field := range []string{"format", "salt", "key", "checkpoint", "rows", "bodies"} {
		file := reformatted(good, func(e map[string]any) { delete(e, field) })
		faults = append(faults, tampering{name: "no " + field, file: file, want: "BROKEN: the export has no " + field})
	}
	return faults
}

func rowFaults() []tampering {
	good, hash := sample().export(), sample().entries[1].Hash
	rehash := func(seq int) string {
		return changed(func(m *memory) {
			m.entries[seq].Type = "other"
			m.entries[seq].Hash = hashRow(testSalt, m.entries[seq].Row)
		})
	}
	faults := []tampering{
		{name: "changed time", file: changed(func(m *memory) { m.entries[2].TS = "2020-01-01T00:00:00Z" }), want: at(2, "the row does not match")},
		{name: "rehashed row", file: rehash(2), want: at(3, "the row does not follow")},
		{name: "rehashed last row", file: rehash(4), want: "BROKEN: the last hash is not"},
		{name: "removed row", file: changed(func(m *memory) { m.entries = slices.Delete(m.entries, 2, 3) }), want: at(2, "the row is missing")},
		{name: "cut head", file: changed(func(m *memory) { m.entries = m.entries[1:] }), want: at(0, "the row is missing")},
		{name: "cut tail", file: changed(func(m *memory) { m.entries = m.entries[:4] }), want: "BROKEN: the checkpoint covers 5 rows, but the chain has 4"},
		{name: "every row cut", file: changed(func(m *memory) { m.entries = nil }), want: "BROKEN: the checkpoint covers 5 rows, but the chain has 0"},
		{name: "unsigned tail", file: changed(func(m *memory) { m.seal("x", "{}") }), want: "BROKEN: the checkpoint covers 5 rows, but the chain has 6"},
		{name: "signed non-ASCII type", file: swap(sample().add("é", "{}").export(), `"type":"\u00e9"`, `"type":"é"`), want: at(5, malformedRow)},
		{name: "comma after the last row", file: swap(good, "\n],", ",\n],"), want: at(5, malformedRow)},
		{name: "no comma between rows", file: swap(good, "},\n{", "}\n{"), want: at(1, malformedRow)},
	}
	for name, edit := range map[string][2]string{
		"repeated field":    {`"type":"decided"`, `"type":"x","type":"decided"`},
		"field for another": {`"type":"decided"`, `"run":"run_1"`},
		"upper-case field":  {`"type":"decided"`, `"Type":"decided"`},
		"escaped field":     {`"type":"decided"`, `"\u0074ype":"decided"`},
		"extra field":       {`"type":"decided"`, `"type":"decided","x":1`},
		"missing field":     {`"type":"decided",`, ``},
		"escaped value":     {`"decided"`, `"\u0064ecided"`},
		"null value":        {`"decided"`, `null`},
		"upper-case hash":   {hash, strings.ToUpper(hash)},
		"odd hash":          {hash, hash[1:]},
	} {
		faults = append(faults, tampering{name: "row with " + name, file: swap(good, edit[0], edit[1]), want: at(1, malformedRow)})
	}
	for _, seq := range []string{"1.0", "1e0", "true", `"1"`, "01", "+1", "-1", "1 1", "18446744073709551617"} {
		faults = append(faults,
			tampering{name: "row seq " + seq, file: swap(good, `"seq":1,"ts"`, `"seq":`+seq+`,"ts"`), want: at(1, malformedRow)},
			tampering{name: "body seq " + seq, file: swap(good, `"seq":1,"nonce"`, `"seq":`+seq+`,"nonce"`), want: at(1, malformedBody)})
	}
	return faults
}

func bodyFaults() []tampering {
	good, nonce := sample().export(), hex.EncodeToString(sample().entries[1].Nonce)
	bodies := func(order ...int) string {
		return reformatted(good, func(e map[string]any) {
			all, _ := e["bodies"].([]any)
			all = append(all, map[string]any{"seq": 9, "nonce": nonce, "body": "{}"})
			var picked []any
			for _, seq := range order {
				picked = append(picked, all[seq])
			}
			e["bodies"] = picked
		})
	}
	return []tampering{
		{name: "changed body", file: swap(good, "89.99", "19.99"), want: at(1, "the body does not match")},
		{name: "changed nonce", file: swap(good, nonce, "00"+nonce[2:]), want: at(1, "the body does not match")},
		{name: "missing body", file: bodies(0, 2, 3, 4), want: at(1, "the body is missing")},
		{name: "missing empty body", file: bodies(0, 1, 2, 4), want: at(3, "the body is missing")},
		{name: "missing last body", file: bodies(0, 1, 2, 3), want: at(4, "the body is missing")},
		{name: "repeated body", file: bodies(0, 1, 1, 2, 3, 4), want: at(1, "the body is repeated")},
		{name: "repeated last body", file: bodies(0, 1, 2, 3, 4, 4), want: at(4, "the body is repeated")},
		{name: "swapped bodies", file: bodies(0, 2, 1, 3, 4), want: at(1, "the body is repeated or out of order")},
		{name: "extra body", file: bodies(0, 1, 2, 3, 4, 5), want: at(9, "the body has no row")},
		{name: "byte moved to the nonce", file: swap(good, nonce+`","body":"{`, nonce+`7b","body":"`), want: at(1, malformedBody)},
		{name: "byte moved to the body", file: swap(good, nonce+`","body":"`, nonce[:30]+`","body":"1`), want: at(1, malformedBody)},
		{name: "upper-case nonce", file: swap(good, nonce, strings.ToUpper(nonce)), want: at(1, malformedBody)},
		{name: "repeated body field", file: swap(good, `"body":""`, `"body":"x","body":""`), want: at(3, malformedBody)},
		{name: "null body", file: swap(good, `"body":""`, `"body":null`), want: at(3, malformedBody)},
		{name: "lone high surrogate", file: swap(good, `\ufffd`, `\ud800`), want: at(2, malformedBody)},
		{name: "lone low surrogate", file: swap(good, `\ufffd`, `\udc00`), want: at(2, malformedBody)},
		{name: "surrogate in UTF-8", file: swap(good, `\ufffd`, "\xed\xa0\x80"), want: at(2, malformedBody)},
		{name: "byte that is not UTF-8", file: swap(good, `\ufffd`, "\xff"), want: at(2, malformedBody)},
		{name: "unknown escape", file: swap(good, `\u00f3`, `\xf3`), want: at(2, malformedBody)},
		{name: "signed escape", file: swap(good, `\u00f3`, `\u+0f3`), want: at(2, malformedBody)},
		{name: "raw control character", file: swap(good, `\u001b`, "\x1b"), want: at(4, malformedBody)},
	}
}

func signatureFaults() []tampering {
	const (
		malformed = "BROKEN: the checkpoint is missing or malformed"
		unsigned  = "BROKEN: the checkpoint is not signed"
		badKey    = "BROKEN: the key is not a bridle public key"
	)
	header := sample().header
	withCheckpoint := func(text string) string { return changed(func(m *memory) { m.header.Checkpoint = text }) }
	_, signatureLine, _ := strings.Cut(header.Checkpoint, "\n\n")
	spareBits := []byte(header.Checkpoint)
	spareBits[len(spareBits)-3]++
	addGroupOrder := func(signature []byte) {
		order, _ := new(big.Int).SetString("1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed", 16)
		scalar := signature[36:]
		slices.Reverse(scalar)
		order.Add(order, new(big.Int).SetBytes(scalar)).FillBytes(scalar)
		slices.Reverse(scalar)
	}
	return []tampering{
		{name: "empty checkpoint", file: withCheckpoint(""), want: malformed},
		{name: "checkpoint with an extra line end", file: withCheckpoint(header.Checkpoint + "\n"), want: malformed},
		{name: "two signatures", file: withCheckpoint(header.Checkpoint + signatureLine), want: malformed},
		{name: "spare bits in base64", file: withCheckpoint(string(spareBits)), want: malformed},
		{name: "changed count", file: withCheckpoint(swap(header.Checkpoint, "\n5\n", "\n4\n")), want: unsigned},
		{name: "changed key id", file: withSignature(func(s []byte) { s[0] ^= 1 }), want: unsigned},
		{name: "changed commitment", file: withSignature(func(s []byte) { s[4] ^= 1 }), want: unsigned},
		{name: "changed scalar", file: withSignature(func(s []byte) { s[40] ^= 1 }), want: unsigned},
		{name: "unreduced scalar", file: withSignature(addGroupOrder), want: unsigned},
		{name: "another signer", file: withCheckpoint(sample().sign("other").header.Checkpoint), want: unsigned},
		{name: "changed salt", file: changed(func(m *memory) { m.header.Salt = "\x1b[2J" }), want: "BROKEN: the checkpoint belongs to another chain"},
		{name: "key with a line end", file: changed(func(m *memory) { m.header.Key += "\n" }), want: badKey},
		{name: "key with a wrong id", file: changed(func(m *memory) { m.header.Key = "bridle+00000000" + header.Key[15:] }), want: badKey},
		{name: "key of order 1", file: withKey("01" + strings.Repeat("00", 31)), want: badKey},
		{name: "key of order 2", file: withKey("ec" + strings.Repeat("ff", 30) + "7f"), want: badKey},
		{name: "key of order 4", file: withKey(strings.Repeat("00", 31) + "80"), want: badKey},
		{name: "key of order 8", file: withKey("c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a"), want: badKey},
		{name: "unreduced key", file: withKey(strings.Repeat("ff", 32)), want: badKey},
		{name: "key off the curve", file: withKey("02" + strings.Repeat("00", 31)), want: unsigned},
	}
}

func erasures() []tampering {
	erased := func(body string) *memory { return sample().add(ErasureType, body) }
	const missing = "the body is missing"
	large := newMemory()
	for range 3000 {
		large.seal("x", "{}")
	}
	faults := []tampering{
		{name: "erased", file: erased(`{"by":"erased","x":{"erased":1},"erased":[[0,1], [3,3]],"y":[]}`).drop(0, 1, 3).export(), want: "CHAIN OK 6 rows\nBodies erased: 3,"},
		{name: "erased in a long chain", file: large.add(ErasureType, `{"erased":[[5,2500]]}`).drop(5, 1024, 2500, 2501).export(), want: at(2501, missing)},
		{name: "erased nothing", file: erased(string(must(json.Marshal(Erasure{})))).add(ErasureType, `{"erased":[]}`).export(), want: "CHAIN OK 7 rows\nSigned"},
		{name: "erased but present", file: erased(`{"erased":[[0,4]]}`).export(), want: "CHAIN OK 6 rows\nSigned"},
		{name: "missing beside an erasure", file: erased(`{"erased":[[0,1],[3,3]]}`).drop(1, 2, 3).export(), want: at(2, missing)},
		{name: "erased in advance", file: erased(`{"erased":[[0,99],[7,999999999999999]]}`).add("x", "{}").drop(6).export(), want: at(6, missing)},
		{name: "erasure erases itself", file: erased(`{"erased":[[5,5]]}`).drop(5).export(), want: at(5, missing)},
		{name: "erasure erased", file: erased(`{"erased":[[1,1]]}`).add(ErasureType, `{"erased":[[5,5]]}`).drop(1, 5).export(), want: at(1, missing)},
		{name: "erasure of another type", file: sample().add("x", `{"erased":[[1,1]]}`).drop(1).export(), want: at(1, missing)},
		{name: "widened erasure", file: swap(erased(`{"erased":[[1,1]]}`).drop(1, 2).export(), "[1,1]", "[1,2]"), want: at(5, "the body does not match")},
	}
	for _, body := range []string{
		``, `{"Erased":[[1,1]]}`, `{"x":{"erased":[[1,1]]}}`, `{"erased":[],"erased":[[1,1]]}`, `{"erased":true}`,
		`{"erased":[[1]]}`, `{"erased":[[1,1,1]]}`, `{"erased":[[2,1]]}`, `{"erased":[[-1,1]]}`, `{"erased":[[1.0,1]]}`,
		`{"erased":[1,1]}`, `{"erased":[[1,1],]}`, `{"erased":[[1,1][2,2]]}`, `{"erased":[[1,1]`,
	} {
		faults = append(faults, tampering{name: "erasure " + body, file: erased(body).drop(1).export(), want: at(5, "the erasure record is malformed")})
	}
	return faults
}

func pinnings() []tampering {
	const rewritten = "BROKEN: the chain does not extend the kept checkpoint"
	good, header := sample().export(), sample().header
	longer := sample().add("x", "{}")
	since := func(name, text, want string) tampering {
		return tampering{name: "since " + name, file: longer.export(), pins: Pins{Since: text}, want: want}
	}
	return []tampering{
		{name: "pinned key", file: good, pins: Pins{Key: header.Key + "\r\n"}, want: fiveRows + "Signed by the pinned key " + header.Key + "\n"},
		{name: "signed again", file: sample().sign("other").export(), pins: Pins{Key: header.Key}, want: "BROKEN: the ledger's key is not the pinned key"},
		{name: "blank pinned key", file: good, pins: Pins{Key: " "}, want: "BROKEN: the ledger's key is not the pinned key"},
		since("earlier", header.Checkpoint, "CHAIN OK 6 rows"),
		since("the same", longer.header.Checkpoint, "CHAIN OK 6 rows"),
		since("the start", newMemory().header.Checkpoint, "CHAIN OK 6 rows"),
		since("CRLF", strings.ReplaceAll(header.Checkpoint+"\n", "\n", "\r\n"), "CHAIN OK 6 rows"),
		since("no line end", strings.TrimSpace(header.Checkpoint), "CHAIN OK 6 rows"),
		since("code page 437", swap(header.Checkpoint, "—", "ΓÇö"), "CHAIN OK 6 rows"),
		since("a fork", sample().add("y", "{}").header.Checkpoint, rewritten),
		since("later", sample().add("x", "{}").add("x", "{}").header.Checkpoint, rewritten),
		since("blank", "\n", "BROKEN: the kept checkpoint is missing or malformed"),
		since("another signer", sample().sign("other").header.Checkpoint, "BROKEN: the kept checkpoint is not signed"),
		{name: "since an earlier key", file: longer.export(), want: "CHAIN OK 6 rows",
			pins: Pins{Since: sample().sign("other").header.Checkpoint, SinceKey: signerOf("other").Key() + "\r\n"}},
		{name: "since a fork under an earlier key", file: longer.export(), want: rewritten,
			pins: Pins{Since: sample().add("y", "{}").sign("other").header.Checkpoint, SinceKey: signerOf("other").Key()}},
		{name: "since the wrong earlier key", file: longer.export(), want: "BROKEN: the kept checkpoint is not signed",
			pins: Pins{Since: header.Checkpoint, SinceKey: signerOf("other").Key()}},
		since("another chain", must(signerOf("operator").Checkpoint("other", Genesis())), "BROKEN: the kept checkpoint belongs to another chain"),
	}
}
