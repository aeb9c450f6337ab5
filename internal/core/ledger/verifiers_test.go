package ledger

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var scripts = map[string]string{"python3": "../../../verifiers/verify.py", "node": "../../../verifiers/verify.mjs"}

type verdict struct {
	Stdout string
	Exit   int
}

func goVerdict(t *testing.T, file string, pins Pins) verdict {
	t.Helper()
	report, err := verifyText(file, pins)
	if err == nil {
		return verdict{report.String() + "\n", 0}
	}
	if fault := new(Broken); !errors.As(err, &fault) {
		t.Fatalf("not a *Broken: %v", err)
	}
	return verdict{err.Error() + "\n", 1}
}

func run(t *testing.T, program string, args ...string) verdict {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	var stderr strings.Builder
	command.Stderr = &stderr
	stdout, err := command.Output()
	if command.ProcessState == nil {
		t.Fatal(err)
	}
	got := verdict{strings.ReplaceAll(string(stdout), "\r\n", "\n"), command.ProcessState.ExitCode()}
	if (got.Exit == 2) != (stderr.Len() > 0) {
		t.Errorf("exit %d with this on stderr: %q", got.Exit, stderr.String())
	}
	return got
}

func need(t *testing.T, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("install %s to test %s", program, scripts[program])
	}
	// Reading the script makes Go's test cache notice when it changes.
	if _, err := os.ReadFile(scripts[program]); err != nil {
		t.Fatal(err)
	}
}

func save(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestVerifiersAgree(t *testing.T) {
	cases := tamperings()
	for _, c := range cases {
		got := goVerdict(t, c.file, c.pins).Stdout
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: Go says %q, want %q", c.name, got, c.want)
		}
		if strings.ContainsFunc(got, func(r rune) bool { return r > '~' || r < ' ' && r != '\n' }) {
			t.Errorf("%s: the verdict is not plain text: %q", c.name, got)
		}
	}
	scriptsAgreeWithGo(t, cases)
}

// A driver runs a script once for each command line in a file, to spare hundreds of process starts.
var drivers = map[string]string{"python3": "testdata/driver.py", "node": "testdata/driver.mjs"}

func scriptsAgreeWithGo(t *testing.T, cases []tampering) {
	var commands [][]string
	for _, c := range cases {
		args := []string{save(t, c.file)}
		if c.pins.Key != "" {
			args = append(args, "--key", c.pins.Key)
		}
		if c.pins.Since != "" {
			args = append(args, "--since", save(t, c.pins.Since))
		}
		if c.pins.SinceKey != "" {
			args = append(args, "--since-key", c.pins.SinceKey)
		}
		commands = append(commands, args)
	}
	list := save(t, string(must(json.Marshal(commands))))
	for program, driver := range drivers {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			need(t, program)
			var verdicts []verdict
			if err := json.Unmarshal([]byte(run(t, program, driver, list).Stdout), &verdicts); err != nil || len(verdicts) != len(cases) {
				t.Fatalf("got %d verdicts for %d files: %v", len(verdicts), len(cases), err)
			}
			for i, c := range cases {
				want := goVerdict(t, c.file, c.pins)
				bothBroken := verdicts[i].Exit == 1 && want.Exit == 1 && strings.HasPrefix(verdicts[i].Stdout, "BROKEN")
				if verdicts[i] != want && (!c.anyCause || !bothBroken) {
					t.Errorf("%s: the script says %+v, but Go says %+v", c.name, verdicts[i], want)
				}
			}
		})
	}
}

func TestScriptCommandLines(t *testing.T) {
	file, missing := save(t, sample().export()), filepath.Join(t.TempDir(), "missing")
	cases := []struct {
		args []string
		exit int
	}{
		{[]string{"--help"}, 0},
		{[]string{"--key=" + sample().header.Key, file}, 0},
		{[]string{file, "--since", save(t, asUTF16(sample().header.Checkpoint, binary.LittleEndian))}, 0},
		// An unset variable or a failed copy must not turn a pin off.
		{[]string{file, "--key", ""}, 1},
		{[]string{file, "--since", save(t, "")}, 1},
		{[]string{file, "--since", ""}, 2},
		{[]string{file, "--since-key", sample().header.Key}, 2},
		{[]string{file, "--since", save(t, sample().header.Checkpoint), "--since-key", ""}, 1},
		{nil, 2},
		{[]string{file, file}, 2},
		{[]string{file, "--key"}, 2},
		{[]string{file, "--unknown"}, 2},
		{[]string{missing}, 2},
		{[]string{t.TempDir()}, 2},
		{[]string{file, "--since", missing}, 2},
		{[]string{file, "--since", save(t, "\xff")}, 2},
	}
	for program, script := range scripts {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			need(t, program)
			for _, c := range cases {
				if got := run(t, program, append([]string{script}, c.args...)...); got.Exit != c.exit {
					t.Errorf("%q gives %+v, want exit %d", c.args, got, c.exit)
				}
			}
		})
	}
}

func TestPythonPassesRFC8032(t *testing.T) {
	need(t, "python3")
	const program = `import sys
sys.path.insert(0, "../../../verifiers")
from verify import is_signed
key, message, signature = map(bytes.fromhex, sys.argv[1:])
print(is_signed(key, message, signature), is_signed(key, message + b"!", signature))`
	// Section 7.1: tests 1, 2, 3 and SHA(abc).
	for _, vector := range []struct{ key, message, signature string }{
		{
			"d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a", "",
			"e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e065224901555fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b",
		}, {
			"3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c", "72",
			"92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00",
		}, {
			"fc51cd8e6218a1a38da47ed00230f0580816ed13ba3303ac5deb911548908025", "af82",
			"6291d657deec24024827e69c3abe01a30ce548a284743a445e3680d7db5ac3ac18ff9b538d16f290ae67f760984dc6594a7c15e9716ed28dc027beceea1ec40a",
		}, {
			"ec172b93ad5e563bf4932c70e1245034c35467ef2efd4d64ebf819683467e2bf",
			"ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f",
			"dc2a4459e7369633a52b1bf277839a00201009a3efbf3ecb69bea2186c26b58909351fc9ac90b3ecfdfbc7c66431e0303dca179c138ac17ad9bef1177331a704",
		},
	} {
		got := run(t, "python3", "-B", "-c", program, vector.key, vector.message, vector.signature)
		if got.Stdout != "True False\n" {
			t.Errorf("key %s: the message and a changed one give %+v", vector.key, got)
		}
	}
}
