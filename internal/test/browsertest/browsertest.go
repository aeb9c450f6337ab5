// Package browsertest gives tests a real, headless Chromium.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// patience bounds a test's whole use of the browser. It allows for the race detector on a small, busy machine.
const patience = 8 * time.Minute

// Browser is one tab. Its context is for chromedp's own functions.
type Browser struct {
	context.Context
	t *testing.T
}

// shared is the browser of a package whose TestMain calls Share.
var shared func() (context.Context, error)

// Share runs a package's tests with one browser, which is started when the first of them wants it.
func Share(m *testing.M) {
	stop := func() {}
	shared = sync.OnceValues(func() (ctx context.Context, err error) {
		ctx, stop = launch()
		return ctx, chromedp.Do(ctx)
	})
	m.Run()
	stop()
}

// Start opens a tab with cookies of its own until the test ends, and skips the test under -short or if there is no browser on the PATH.
func Start(t *testing.T) Browser {
	t.Helper()
	if testing.Short() {
		t.Skip("a browser takes seconds")
	}
	if find() == "" {
		t.Skip("there is no chromium on the PATH")
	}
	ctx, cancel := newTab(t)
	t.Cleanup(cancel)
	ctx, cancel = context.WithTimeout(ctx, patience)
	t.Cleanup(cancel)
	return Browser{ctx, t}
}

func newTab(t *testing.T) (context.Context, context.CancelFunc) {
	t.Helper()
	if shared == nil {
		return launch()
	}
	browser, err := shared()
	if err != nil {
		t.Fatal(err)
	}
	return chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
}

func launch() (context.Context, context.CancelFunc) {
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(find()), chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0)}
	for _, flag := range []string{"headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
		"disable-component-update", "disable-sync"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, free := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(ctx)
	return ctx, func() {
		cancel()
		free()
	}
}

func find() string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func (b Browser) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// Do takes the steps in turn.
func (b Browser) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.must(chromedp.Do(b, steps...))
}

// Eval returns the value of a JavaScript expression in the page.
func Eval[T any](b Browser, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b, chromedp.Evaluate[T](expression))
	b.must(err)
	return value
}

// EachLook calls check at a desktop's and a phone's width, light and dark.
// If BRIDLE_SCREENSHOTS names a folder, it keeps a picture of each there.
func (b Browser) EachLook(page string, check func(look string)) {
	b.t.Helper()
	for device, width := range map[string]int64{"desktop": 1280, "phone": 360} {
		for _, scheme := range []string{"light", "dark"} {
			b.Do(chromedp.EmulateViewport(width, 800))
			_, err := chromedp.Call(b, emulation.SetEmulatedMedia,
				emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
			b.must(err)
			look := device + "-" + scheme
			check(look)
			if dir := os.Getenv("BRIDLE_SCREENSHOTS"); dir != "" {
				picture, err := chromedp.Run(b, chromedp.FullScreenshot(100))
				b.must(err)
				b.must(os.WriteFile(filepath.Join(dir, page+"-"+look+".png"), picture, 0o644))
			}
		}
	}
}
