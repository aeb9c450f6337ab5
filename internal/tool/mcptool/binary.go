package mcptool

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
)

// withoutBinary puts `bytes`, the size, in place of the base64 of each image, sound and blob. It looks at any depth,
// since servers repeat such blocks in their structured content.
func withoutBinary(v exact.Value) exact.Value {
	isMedia := v.Has("mimeType") && slices.Contains([]string{"image", "audio", "blob"}, v.Get("type").Text)
	switch {
	case isMedia && v.Get("data").Kind == exact.String:
		return withSize(v, "data")
	case v.Has("uri") && v.Get("blob").Kind == exact.String:
		return withSize(v, "blob")
	}
	v.Items, v.Fields = slices.Clone(v.Items), slices.Clone(v.Fields)
	for i, item := range v.Items {
		v.Items[i] = withoutBinary(item)
	}
	for i, field := range v.Fields {
		v.Fields[i].Value = withoutBinary(field.Value)
	}
	return v
}

func withSize(block exact.Value, key string) exact.Value {
	size := base64.RawStdEncoding.DecodedLen(len(strings.TrimRight(block.Get(key).Text, "=")))
	return block.Without(key).With("bytes", exact.NewInt(int64(size)))
}
