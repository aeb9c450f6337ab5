//go:build unix

package builtin_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/bridle/bridle/internal/test/tooltest"
)

// newWorkspace makes a workspace, and a file beside it that must be unchanged and alone when the test ends.
func newWorkspace(t *testing.T) string {
	t.Helper()
	t.Chdir(t.TempDir())
	tooltest.Must(t, os.MkdirAll("files/a", 0o700))
	for name, text := range map[string]string{
		"outside.txt": "outside", "files/a.txt": "\xef\xbb\xbfone\r\ntwo", "files/a/b.txt": "[1]", "files/image": "\x00\xff",
		"files/large": strings.Repeat("x", tooltest.MaxBytes+1),
	} {
		tooltest.Must(t, os.WriteFile(name, []byte(text), 0o600))
	}
	for name, target := range map[string]string{"in": "a/b.txt", "out": "../outside.txt", "up": "..", "alias": "a", "dangling": "../new.txt"} {
		tooltest.Must(t, os.Symlink(target, "files/"+name))
	}
	tooltest.Must(t, syscall.Mkfifo("files/pipe", 0o600))
	t.Cleanup(func() {
		text, _ := os.ReadFile("outside.txt")
		if beside, _ := filepath.Glob("*"); string(text) != "outside" || len(beside) != 2 {
			t.Errorf("outside the workspace are %v, and the text %q", beside, text)
		}
	})
	workspace, err := filepath.Abs("files")
	tooltest.Must(t, err)
	return workspace
}

const listing = `["a.txt","a/b.txt","image","large"]`

func note(name, content string) string {
	return fmt.Sprintf(`{"filename": %q, "content": %q}`, name, content)
}

func TestReading(t *testing.T) {
	workspace := newWorkspace(t)
	for path, want := range map[string]string{
		"a.txt": `"one\ntwo"`, "a/b.txt": `"[1]"`, "in": "harmless: ...is a link", "gone": `not found: there is no file "gone" in the workspace`,
		"./a.txt": `harmless: ...write "a.txt"`, "a/../a.txt": `harmless: ...write "a.txt"`, "a//b.txt": `harmless: ...write "a/b.txt"`,
		"image": "harmless: ...not UTF-8", "large": "harmless: ...larger than the limit",
	} {
		tooltest.Want(t, toolOf(t, "read_text_file", workspace), tooltest.Read(with("file_path", path)), want)
	}
	call := tooltest.Read(`{}`)
	tooltest.Want(t, toolOf(t, "list_files", workspace), call, listing)
	tooltest.Want(t, toolOf(t, "list_files", workspace+"/gone"), call, "harmless: the workspace folder cannot be opened: no such file or directory")
	call.MaxBytes = 20
	tooltest.Want(t, toolOf(t, "list_files", workspace), call, `cut: ["a.txt","a/b.txt"]`)
}

func TestNothingButFilesInsideIsTouched(t *testing.T) {
	workspace := newWorkspace(t)
	outside := filepath.Join(filepath.Dir(workspace), "outside.txt")
	for _, path := range []string{"../outside.txt", outside, "a/../../outside.txt", "out", "up/outside.txt", "up/new/x", "dangling",
		"", ".", "a", "a.txt/", "a.txt/x", "pipe", "a\nb", "in", "alias/b.txt", "alias/new"} {
		for name, args := range map[string]string{
			"read_text_file": with("file_path", path), "delete_file": with("file_path", path), "create_note": note(path, "new"),
		} {
			got := tooltest.Outcome(t.Context(), toolOf(t, name, workspace), tooltest.Write(args))
			if !strings.HasPrefix(got, "harmless: ") || strings.Contains(got, filepath.Dir(workspace)) {
				t.Errorf("%s of %q gave %s", name, path, got)
			}
		}
	}
	tooltest.Want(t, toolOf(t, "list_files", workspace), tooltest.Read(`{}`), listing)
}

func TestSavingAndDeleting(t *testing.T) {
	workspace := newWorkspace(t)
	create, read, remove := toolOf(t, "create_note", workspace), toolOf(t, "read_text_file", workspace), toolOf(t, "delete_file", workspace)
	path := tooltest.Write(with("file_path", "x/y/ż.txt"))
	tooltest.Want(t, create, tooltest.Write(note("x/y/ż.txt", "żółw")), `{"saved":"x/y/ż.txt","bytes":7}`)
	tooltest.Want(t, read, path, `"żółw"`)
	tooltest.Want(t, remove, path, `{"deleted":"x/y/ż.txt"}`)
	tooltest.Want(t, remove, path, "not found: ...")

	tooltest.Want(t, create, tooltest.Write(note("a.txt", "")), `{"saved":"a.txt","bytes":0}`)
	if info, err := os.Stat("files/a.txt"); err != nil || info.Size() != 0 || info.Mode().Perm() != 0o600 {
		t.Errorf("the replaced file is %+v, %v", info, err)
	}
}

func TestAFailedNoteLeavesNoFolder(t *testing.T) {
	tooltest.Want(t, toolOf(t, "create_note", newWorkspace(t)), tooltest.Write(note("x/y/"+strings.Repeat("n", 300), "")), "harmless: ...too long")
	if _, err := os.Stat("files/x"); err == nil {
		t.Error("its folder is still there")
	}
}

func TestAReaderNeverSeesHalfANote(t *testing.T) {
	workspace := newWorkspace(t)
	create, read := toolOf(t, "create_note", workspace), toolOf(t, "read_text_file", workspace)
	text := strings.Repeat("x", 500)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for range 10 {
				tooltest.Want(t, create, tooltest.Write(note("new/n", text)), `{"saved"...`)
				tooltest.Want(t, read, tooltest.Read(with("file_path", "new/n")), `"`+text+`"`)
			}
		})
	}
	group.Wait()
}
