package runtime_test

import (
	"cmp"
	"os"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestAModelCannotReachItsOwnPolicy(t *testing.T) {
	for name, test := range map[string]struct{ workspace, more, guards, envFile, store, want string }{
		"a folder of its own":     {more: "databases: {shop: {location: shop.db}}"},
		"a similar name":          {store: "files2/ledger.db"},
		"the agent file":          {workspace: ".", want: "agent.yaml:3: the workspace holds the agent file"},
		"a folder above":          {workspace: "files/../..", want: "holds the agent file"},
		"a link to the folder":    {workspace: "here", want: "holds the agent file"},
		"instructions":            {more: "instructions_file: files/text", want: "holds an instructions file"},
		"a link to them":          {more: "instructions_file: inward", want: "holds an instructions file"},
		"a link on the way":       {more: "instructions_file: files/outward", want: "holds an instructions file"},
		"a script":                {more: "model: script/files/text", want: "holds the model's script"},
		"a database to be":        {more: "databases: {shop: {location: files/new/shop.db}}", want: "holds the database shop"},
		"one by variable":         {more: "databases: {shop: {location: '${SHOP_FILE}'}}", envFile: "env", want: "holds the database shop"},
		"its init file":           {more: "databases: {shop: {location: shop.db, init: files/text}}", want: "holds a database's init file"},
		"a program":               {more: "tools: {t: {tier: read, command: [python3, files/t.py]}}", want: "holds a file that t runs"},
		"one behind a shell":      {more: "tools: {t: {tier: read, command: [sh, -c, 'cat <files/t.sh']}}", want: "holds a file that t runs"},
		"the guards file":         {guards: "files/guards.yaml", want: "holds the guards file"},
		"the environment file":    {envFile: "files/env", want: "holds the environment file"},
		"the store":               {store: "files/deep/ledger.db", want: "holds the store"},
		"the store as a database": {more: "databases: {shop: {location: ./ledger.db}}", want: "agent.yaml:4: the database shop is the store"},
		"the same by a link":      {more: "databases: {shop: {location: here/ledger.db}}", want: "the database shop is the store"},
		"a link to a store to be": {more: "databases: {shop: {location: shop-link.db}}", want: "the database shop is the store"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			testkit.Check(t, os.Mkdir("files", 0o755))
			for path, text := range map[string]string{
				"agent.yaml": "version: 1\nname: a\nworkspace: " + cmp.Or(test.workspace, "files") + "\n" + test.more,
				"text":       "", "files/text": "", "env": "SHOP_FILE=files/shop.db", "files/env": "", "files/guards.yaml": "guards: []",
			} {
				testkit.Check(t, os.WriteFile(path, []byte(text), 0o644))
			}
			for link, target := range map[string]string{"here": ".", "inward": "files/text", "files/outward": "../text", "shop-link.db": "ledger.db"} {
				testkit.Check(t, os.Symlink(target, link))
			}
			loaded, err := runtime.Load("agent.yaml", agent.Options{Guards: test.guards})
			testkit.Check(t, err)
			err = runtime.CheckReach(loaded, test.envFile, cmp.Or(test.store, "ledger.db"))
			if (err == nil) != (test.want == "") || (err != nil && !strings.Contains(err.Error(), test.want)) {
				t.Errorf("got %v, want %q", err, test.want)
			}
		})
	}
}
