// Package examples carries the example folders into the binary, for `bridle init`. Their content is not an API.
package examples

import "embed"

// Files holds one folder for each example, and demo.yaml.
// The patterns are narrow because a run in an example's folder leaves its store and its private key there.
//
//go:embed demo.yaml */*.yaml */*.md */*.sql */*.json */*.py */*.mjs */*.txt
//go:embed */kb files/shared handbook/docs packing/files
var Files embed.FS
