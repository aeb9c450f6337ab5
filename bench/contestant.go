package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// contestant is a framework in one configuration.
type contestant struct {
	name, title string
	install     installer
	option      string
	command     []string // once it is installed
}

// An installer puts a program in the cache, and returns the command that starts it.
type installer func(cache string) ([]string, error)

var (
	library         = contestant{name: "bridle", title: "bridle", install: goProgram(".", "./contestants/bridle", "library")}
	binary          = contestant{name: "binary", title: "bridle binary", install: goProgram("..", "./cmd/bridle", "bridle")}
	floor           = contestant{name: "floor", title: "Floor", install: goProgram(".", "./contestants/floor", "floor")}
	eino            = contestant{name: "eino", title: "eino", install: goProgram(".", "./contestants/eino", "eino")}
	agentsSDK       = contestant{name: "agents", title: "Agents SDK", install: pythonScript("agents_sdk.py")}
	langGraphJS     = contestant{name: "langgraph-js", title: "LangGraph JS", install: nodeScript("langgraph.mjs")}
	langGraphPython = contestant{name: "langgraph-py", title: "LangGraph Python", install: pythonScript("lang_graph.py")}
	gatedLangGraph  = contestant{name: "langgraph-bridle", title: "LangGraph with bridle", install: pythonScript("lang_graph.py"), option: "bridle"}
)

func (c contestant) with(option string) contestant {
	c.name, c.title, c.option = c.name+"-"+option, c.title+", "+option, option
	return c
}

func names(field []contestant) string {
	var all []string
	for _, c := range field {
		all = append(all, c.name)
	}
	return strings.Join(all, ",")
}

// choose installs those of the field that a comma-separated list names.
func (a *arena) choose(field []contestant, list string) (chosen []contestant, err error) {
	for name := range strings.SplitSeq(list, ",") {
		i := slices.IndexFunc(field, func(c contestant) bool { return c.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no contestant %q; choose from %s", name, names(field))
		}
		c := field[i]
		progress("installing %s", c.title)
		if c.command, err = c.install(a.cache); err != nil {
			return nil, err
		}
		chosen = append(chosen, c)
	}
	return chosen, nil
}

func goProgram(module, pkg, name string) installer {
	return func(cache string) ([]string, error) {
		path := filepath.Join(cache, name)
		return []string{path}, execute(module, "env", "CGO_ENABLED=0", "go", "build", "-o", path, pkg)
	}
}

func pythonScript(name string) installer {
	return func(cache string) ([]string, error) {
		folder := filepath.Join(cache, "python")
		python := filepath.Join(folder, "venv", "bin", "python")
		return []string{python, filepath.Join(folder, name)}, installPackages("contestants/python", folder, "requirements.txt",
			[]string{"python3", "-m", "venv", "--clear", "venv"},
			[]string{python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--requirement", "requirements.txt"})
	}
}

func nodeScript(name string) installer {
	return func(cache string) ([]string, error) {
		folder := filepath.Join(cache, "js")
		return []string{"node", filepath.Join(folder, name)}, installPackages("contestants/js", folder, "package.json",
			[]string{"npm", "install", "--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"})
	}
}

// installPackages copies scripts to a folder, and runs the commands there unless they have run for this manifest.
func installPackages(source, folder, manifest string, commands ...[]string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	if err := execute(source, "cp", "-R", ".", folder); err != nil {
		return err
	}
	if execute(folder, "cmp", "-s", manifest, "installed") == nil {
		return nil
	}
	for _, command := range append(commands, []string{"cp", manifest, "installed"}) {
		if err := execute(folder, command...); err != nil {
			return err
		}
	}
	return nil
}

func execute(folder string, command ...string) error {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = folder
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, output)
	}
	return nil
}
