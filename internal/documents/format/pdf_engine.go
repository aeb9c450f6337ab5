package format

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	maxPDFMemory  = 512 << 20
	wasmPageBytes = 64 << 10
)

// pdfEngine is PDFium as WebAssembly, where a file that loops, swells or overflows a stack stops nothing but its own reading.
type pdfEngine struct {
	pool  pdfium.Pool
	cache wazero.CompilationCache
}

func startPDFEngine(cacheDir string) (*pdfEngine, error) {
	cache := wazero.NewCompilationCache()
	if cacheDir != "" {
		if kept, err := wazero.NewCompilationCacheWithDir(cacheDir); err == nil {
			cache = kept
		}
	}
	pool, err := webassembly.Init(webassembly.Config{
		MaxTotal: 1, Stdout: io.Discard, Stderr: io.Discard,
		FSConfig: wazero.NewFSConfig(), // Left out, it would be the whole disk.
		RuntimeConfig: wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(maxPDFMemory / wasmPageBytes).WithCloseOnContextDone(true).WithCompilationCache(cache),
	})
	if err != nil {
		return nil, errors.Join(fmt.Errorf("the PDF engine did not start: %w", err), cache.Close(context.Background()))
	}
	return &pdfEngine{pool, cache}, nil
}

// read gives each file an instance of its own, and kills it when the context ends.
func (e *pdfEngine) read(d *document, data []byte) error {
	instance, err := e.pool.GetInstanceWithContext(d.ctx)
	if err != nil {
		return fmt.Errorf("the PDF engine did not start: %w", err)
	}
	kill := sync.OnceFunc(func() { _ = instance.Kill() }) // It fails only if the instance has already gone.
	defer kill()
	defer context.AfterFunc(d.ctx, kill)()
	return readPDF(d, instance, data)
}

func (e *pdfEngine) close() error {
	return errors.Join(e.pool.Close(), e.cache.Close(context.Background()))
}
