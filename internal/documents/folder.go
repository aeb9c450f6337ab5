package documents

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"syscall"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/bridle/bridle/internal/documents/format"
	"github.com/bridle/bridle/internal/tool"
)

// clockTolerance is longer than the tick of any file system's clock. Within it a file can change again and keep its times.
const clockTolerance = 2 * time.Second

// file is a document as it was read.
type file struct {
	name, stamp, sha256 string
	bytes               int64
	modified            time.Time
	// problem says why the file is skipped.
	problem string
	// leftOut says what a file that was read has, and its sections lack.
	leftOut  string
	sections []format.Section
	// unchanged says that the index already has these contents.
	unchanged bool
}

// walk visits the documents in dir, which is at prefix in the folder. It lists a few names at a time.
func (p *pass) walk(ctx context.Context, dir *os.Root, prefix string) error {
	listing, err := dir.Open(".")
	if err == nil {
		defer listing.Close()
	}
	for err == nil {
		var names []string
		names, err = listing.Readdirnames(256)
		for _, name := range names {
			if err := p.walkEntry(ctx, dir, name, path.Join(prefix, name)); err != nil {
				return err
			}
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	} else if prefix == "" {
		return fmt.Errorf("the documents folder cannot be listed: %w", tool.WithoutPath(err))
	}
	p.skip(prefix, tool.WithoutPath(err).Error())
	return nil
}

func (p *pass) walkEntry(ctx context.Context, dir *os.Root, base, name string) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case strings.HasPrefix(base, "."):
		p.skip(name, "its name begins with a dot, so it is hidden")
		return nil
	case strings.HasPrefix(base, "~$"):
		p.skip(name, "it is the lock file of a document that is open in Word or Excel")
		return nil
	}
	info, err := dir.Lstat(base)
	isLink := err == nil && info.Mode()&fs.ModeSymlink != 0
	if isLink {
		info, err = p.root.Stat(name) // A root follows no link that leaves it.
	}
	switch {
	case isLink && (err != nil || info.IsDir()):
		p.skip(name, "a link is followed only if it is relative, and leads to a file inside the documents folder")
	case err != nil:
		p.skip(name, tool.WithoutPath(err).Error())
	case !info.IsDir() && format.Of(name) == "":
		p.skip(name, format.ErrUnknown.Error())
	case !utf8.ValidString(base) || strings.ContainsFunc(base, unicode.IsControl):
		p.skip(name, "its name is not plain UTF-8 text; rename it")
	case !info.IsDir():
		return p.visit(ctx, name, info)
	default:
		inner, err := dir.OpenRoot(base)
		if err == nil {
			defer inner.Close()
			return p.walk(ctx, inner, name)
		}
		p.skip(name, tool.WithoutPath(err).Error())
	}
	return nil
}

// stamp changes when the file does. It is "" for a file that is too new to tell.
func stamp(info fs.FileInfo) string {
	changed := changeTime(info)
	if time.Since(changed).Abs() < clockTolerance {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano(), changed.UnixNano())
}

func (p *pass) load(ctx context.Context, name string, info fs.FileInfo, known entry) *file {
	f := &file{name: name, stamp: stamp(info), modified: info.ModTime()}
	data, err := p.contents(name)
	if err != nil {
		f.stamp, f.problem = "", tool.WithoutPath(err).Error() // It may open next time.
		f.unchanged = known.sha256 == "" && known.problem == f.problem
		return f
	}
	sum := sha256.Sum256(data)
	f.sha256, f.bytes = hex.EncodeToString(sum[:]), int64(len(data))
	if f.sha256 == known.sha256 && (known.problem == "" || f.stamp == "") {
		f.problem, f.leftOut, f.unchanged = known.problem, known.leftOut, true
		return f
	}
	contents, err := p.reader.Read(ctx, format.Of(name), data)
	if err != nil {
		f.problem = err.Error()
	}
	f.sections, f.leftOut = contents.Sections, strings.Join(contents.LeftOut, "; ")
	return f
}

func (p *pass) contents(name string) ([]byte, error) {
	// Without O_NONBLOCK, opening a named pipe waits for a writer.
	opened, err := p.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	info, err := opened.Stat()
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not an ordinary file")
	case info.Size() > format.MaxFileBytes:
		return nil, fmt.Errorf("it is larger than %d MiB; split it into smaller files", format.MaxFileBytes>>20)
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(opened, data)
	return data, err
}
