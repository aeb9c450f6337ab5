// Package builtin holds the tools that come with bridle: arithmetic, days, the files of a workspace, and documents.
package builtin

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/tool"
)

// A builtin has one of the three functions, by what it needs.
type builtin struct {
	tool.Signature
	compute     func(args exact.Value) (exact.Value, error)
	onFiles     func(ctx context.Context, workspace *os.Root, call tool.Call) (tool.Result, error)
	onDocuments func(ctx context.Context, library Library, args exact.Value) (exact.Value, error)
}

// Signatures describes every builtin, by name.
func Signatures() map[string]tool.Signature {
	signatures := make(map[string]tool.Signature, len(catalogue))
	for name, b := range catalogue {
		b.NeedsWorkspace, b.NeedsDocuments = b.onFiles != nil, b.onDocuments != nil
		signatures[name] = b.Signature
	}
	return signatures
}

// New returns a builtin. workspace is the absolute path of a folder, or "" if the agent has none.
func New(name, workspace string) (tool.Tool, error) {
	b, found := catalogue[name]
	switch {
	case !found:
		return nil, fmt.Errorf("there is no builtin %q; choose from %s", name,
			strings.Join(slices.Sorted(maps.Keys(catalogue)), ", "))
	case b.compute != nil:
		return tool.Func(b.callCompute), nil
	case b.onDocuments != nil:
		return nil, fmt.Errorf("%s needs documents; add `documents: {path: FOLDER}` to the agent file", name)
	case workspace == "":
		return nil, fmt.Errorf("%s needs a folder to work in; add `workspace: FOLDER` to the agent file", name)
	}
	return tool.Func(func(ctx context.Context, call tool.Call) (tool.Result, error) {
		return b.callOnFiles(ctx, workspace, call)
	}), nil
}

func (b builtin) callCompute(_ context.Context, call tool.Call) (tool.Result, error) {
	value, err := b.compute(call.Args)
	if err != nil {
		return tool.Result{}, tool.Harmless(err)
	}
	return tool.Result{Value: value}, nil
}

func (b builtin) callOnFiles(ctx context.Context, workspace string, call tool.Call) (tool.Result, error) {
	if err := tool.Interrupted(ctx); err != nil {
		return tool.Result{}, tool.Harmless(err)
	}
	root, err := os.OpenRoot(workspace)
	if err != nil {
		return tool.Result{}, tool.Harmless(fmt.Errorf("the workspace folder cannot be opened: %w", tool.WithoutPath(err)))
	}
	defer root.Close()
	return b.onFiles(ctx, root, call)
}
