package prompt

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/tool/builtin"
)

const defaultName = "instructions.md"

// Subject is the agent that a system message is for, and where the message goes.
type Subject struct {
	Agent  *agent.Agent
	Target Target
	// Included says that the agent file lists the target.
	Included bool
	// Advice is what to change in the agent file for the message to take the place of its own, or "".
	Advice string
}

// Open loads an agent, even one that lists a target which does not exist yet. An out of "" is instructions.md beside it.
func Open(path, out string) (Subject, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, "agent.yaml")
	}
	loaded, loadErr := runtime.Load(path, agent.Options{AnyFunction: true})
	root, err := yamlfile.Read(path)
	if err != nil {
		return Subject{}, cmp.Or(loadErr, err)
	}
	s, dir := Subject{Agent: loaded}, filepath.Dir(path)
	if s.Target, err = OpenTarget(cmp.Or(out, filepath.Join(dir, defaultName))); err != nil {
		return Subject{}, err
	}
	var listed []string
	for _, file := range root.Get("instructions_file").OneOrMore() {
		listed = append(listed, file.Text())
	}
	s.Included = slices.ContainsFunc(listed, func(name string) bool { return canonicalPath(dir, name) == canonicalPath(".", s.Target.Path) })
	if _, missing := os.Stat(s.Target.Path); s.Included && missing != nil {
		s.Agent, loadErr = loadAlone(path)
	}
	s.Advice = s.advise(path, listed, strings.TrimSpace(root.Get("instructions").Text()) != "")
	return s, loadErr
}

// loadAlone reads an agent file without the files that it names.
func loadAlone(path string) (*agent.Agent, error) {
	text, err := texts.ReadFile(path)
	if err != nil {
		return nil, err
	}
	loaded, err := agent.Restore(text, builtin.Signatures())
	if err != nil {
		return nil, errors.New(strings.ReplaceAll(err.Error(), "the recorded policy", path))
	}
	loaded.Path, err = filepath.Abs(path)
	return loaded, err
}

// canonicalPath is the one spelling of a path that is relative to dir, and need not exist.
func canonicalPath(dir, path string) string {
	path = filepath.FromSlash(path)
	if !filepath.IsAbs(path) {
		path, _ = filepath.Abs(filepath.Join(dir, path)) // Without a working directory, nothing would have loaded.
	}
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		return linked
	}
	if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(folder, filepath.Base(path))
	}
	return filepath.Clean(path)
}

func (s Subject) advise(path string, listed []string, hasOwnText bool) string {
	var advice []string
	if !s.Included {
		name := canonicalPath(".", s.Target.Path)
		if relative, err := filepath.Rel(canonicalPath(".", filepath.Dir(path)), name); err == nil {
			name = filepath.ToSlash(relative)
		}
		advice = append(advice, "The agent does not use this file yet. In "+path+", write:\n  instructions_file: "+
			exact.NewStrings(append([]string{name}, listed...)).String())
	}
	if hasOwnText {
		advice = append(advice, "The agent's own `instructions` come before its files. Remove them if this replaces them.")
	}
	return strings.Join(advice, "\n")
}
