package agent

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/tool"
)

// Options are what a file is loaded with.
type Options struct {
	Builtins  map[string]tool.Signature
	Functions map[string]tool.Signature
	// AnyFunction lets the file name Go functions that this program lacks, to explain a file without running it.
	AnyFunction bool
	// Guards is the path of a file of further guards and quotas, or "".
	Guards string
}

// Lengths are checked apart from the patterns: a counted repeat of these classes takes megabytes at each start.
var agentName = pattern.New(`^[\pL\pN][\pL\pN._-]*$`)

// IsName reports whether an agent can have that name.
func IsName(name string) bool {
	return agentName().MatchString(name) && utf8.RuneCountInString(name) <= 64
}

type loader struct {
	Options
	agent *Agent
	// dir is the file's folder, or "" when a recorded policy is read and no file is to be touched.
	dir      string
	apis     *yamlfile.Node
	ruleSets *yamlfile.Node
	usedSets []*yamlfile.Node
	// sources are the names of the tools that give facts, and guardIDs the ids of the guards and quotas.
	sources  []*yamlfile.Node
	guardIDs []string
	// offers are the tools of the servers that have been asked.
	offers map[string][]tool.Offer
}

// isRecorded reports whether a recorded policy is being read, which must load though a new file like it would not.
func (l *loader) isRecorded() bool { return l.dir == "" }

// Load reads and checks the agent file at path.
func Load(path string, options Options) (*Agent, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, "agent.yaml")
	}
	root, err := yamlfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no agent file at %s; check the path, or make one with `bridle init DIR`", path)
	}
	if err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	l := &loader{Options: options, agent: &Agent{Path: absolute}, dir: filepath.Dir(absolute)}
	l.agent.includes = []Protected{{"the agent file", absolute}}
	return l.read(root)
}

// Restore reads the Text of an Agent. The result can decide, but not run anything.
func Restore(text string, builtins map[string]tool.Signature) (*Agent, error) {
	root, err := yamlfile.Parse("the recorded policy", text)
	if err != nil {
		return nil, err
	}
	return (&loader{Options: Options{Builtins: builtins, AnyFunction: true}, agent: &Agent{}}).read(root)
}

func (l *loader) read(root *yamlfile.Node) (*Agent, error) {
	root.Allow("version", "name", "instructions", "instructions_file", "model", "limits", "workspace", "documents", "databases", "apis", "servers", "tools",
		"rule_sets", "guards", "quotas", "scorecard", "audit", "sensitive", "assume_tainted", "on_taint", "language", "sentences", "answers")
	if version := root.Require("version", "1"); version.Int(1, 1) != 1 {
		version.Failf("version %s is newer than this bridle, which reads version 1; upgrade bridle", version.Text())
	}
	a := l.agent
	a.source, a.dir, a.options = root, l.dir, l.Options
	name := root.Require("name", "refunds")
	if a.Name = name.Text(); !IsName(a.Name) {
		name.Failf("the name %q cannot stand in a URL; use up to 64 letters, digits, dots, - and _", a.Name)
	}
	l.readInstructions(root)
	a.Model = l.readModel(root.Get("model"))
	a.Limits = readLimits(root.Get("limits"))
	l.checkPrices(root.Get("limits"))
	l.readWorkspace(root.Get("workspace"))
	l.readDocuments(root.Get("documents"))
	l.readDatabases(root.Get("databases"))
	l.readAPIs(root.Get("apis"))
	l.readServers(root.Get("servers"))
	a.Scorecard, a.Sensitive, l.ruleSets = readScorecard(root.Get("scorecard")), root.Get("sensitive").Texts(), root.Get("rule_sets")
	a.AssumeTainted = root.Get("assume_tainted").Bool()
	a.OnTaint, a.Wording, a.Answers = readOnTaint(root.Get("on_taint")), readWording(root), readAnswers(root.Get("answers"))
	l.readTools(root)
	l.checkRuleSetsUsed()
	l.readAudit(root.Get("audit"))
	l.readGuardsAndQuotas(root, l.isRecorded()) // A recorded policy holds those of the guards file too.
	guards, err := l.readGuardsFile()
	if err != nil {
		return nil, err
	}
	l.readGuardsAndQuotas(guards, true)
	l.checkSources()
	l.record(withGuardsFile(root.Value(), guards.Value()))
	if err = root.Err(); guards != nil {
		err = errors.Join(err, guards.Err())
	}
	if err != nil {
		return nil, err
	}
	return a, nil
}

// readInstructions joins the file's own text and that of its instruction files, which agents can share.
func (l *loader) readInstructions(root *yamlfile.Node) {
	parts := []string{root.Get("instructions").Text()}
	for _, file := range root.Get("instructions_file").OneOrMore() {
		parts = append(parts, l.include(file, "an instructions file"))
	}
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	l.agent.Instructions = strings.TrimSpace(strings.Join(parts, "\n\n"))
}

// path resolves a path that the file gives.
func (l *loader) path(n *yamlfile.Node) string {
	path := n.Text()
	if secret.HasReference(path) {
		n.Failf("%s cannot read the environment, which is for connection settings; write the path itself", n.Name)
	}
	return resolve(l.dir, path)
}

func resolve(dir, path string) string {
	if path = filepath.FromSlash(path); filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// include reads a file that the agent file names.
func (l *loader) include(n *yamlfile.Node, what string) string {
	if n == nil || l.dir == "" {
		return ""
	}
	path := l.path(n)
	l.agent.includes = append(l.agent.includes, Protected{what, path})
	text, err := texts.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no file %s; paths are relative to the agent file", path)
	}
	n.Check(err)
	return text
}

func (l *loader) readWorkspace(n *yamlfile.Node) {
	if n == nil {
		return
	}
	l.agent.Workspace, l.agent.workspacePlace = l.path(n), n.Place()
	if info, err := os.Stat(l.agent.Workspace); l.dir != "" && !secret.HasReference(n.Text()) && (err != nil || !info.IsDir()) {
		n.Failf("the workspace %s is not a folder; create it, or name another relative to the agent file", l.agent.Workspace)
	}
}

func (l *loader) readDatabases(n *yamlfile.Node) {
	for _, entry := range n.Fields() {
		entry.Allow("location", "init")
		l.agent.Databases = append(l.agent.Databases, Database{Place: entry.Place(), Database: tool.Database{
			Name:     entry.Name,
			Location: l.setting(entry.Require("location", "shop.db")),
			Dir:      l.dir,
			Init:     l.include(entry.Get("init"), "a database's init file"),
		}})
	}
}
