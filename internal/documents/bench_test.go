package documents_test

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/documents"
	"github.com/bridle/bridle/internal/model"
)

// BenchmarkRecall asks the questions of each SQuAD-format file in BRIDLE_TEST_SQUAD, a list like PATH, of its paragraphs.
// BRIDLE_TEST_EMBEDDINGS, a base URL and a model's name with a space between, makes the search hybrid.
func BenchmarkRecall(b *testing.B) {
	for _, path := range filepath.SplitList(os.Getenv("BRIDLE_TEST_SQUAD")) {
		b.Run(filepath.Base(path), func(b *testing.B) {
			f := newFolder(b, nil)
			if address, name, hybrid := strings.Cut(os.Getenv("BRIDLE_TEST_EMBEDDINGS"), " "); hybrid {
				client, err := documents.NewEmbeddingsClient(model.Config{BaseURL: address, Name: name})
				f.must(err)
				f.Embedder = client
			}
			reportRecall(b, f, readSQuAD(f, path))
		})
	}
}

type question struct{ text, document string }

func readSQuAD(f *folder, path string) (questions []question) {
	var set struct {
		Data []struct {
			Paragraphs []struct {
				Context string
				QAs     []struct {
					Question   string
					Impossible bool `json:"is_impossible"`
				}
			}
		}
	}
	data, err := os.ReadFile(path)
	f.must(err)
	f.must(json.Unmarshal(data, &set))
	for i, article := range set.Data {
		for j, paragraph := range article.Paragraphs {
			name := fmt.Sprintf("%d-%d.txt", i, j)
			f.write(name, paragraph.Context)
			for _, q := range paragraph.QAs {
				if !q.Impossible {
					questions = append(questions, question{strings.Join(strings.Fields(q.Question), " "), name})
				}
			}
		}
	}
	return questions
}

// BenchmarkSearch uses files of 100 passages, each of 80 words drawn by Zipf's law from 200,000.
// A query is 8 words from one passage, and 2 from anywhere.
func BenchmarkSearch(b *testing.B) {
	for _, passages := range []int{10_000, 100_000} {
		for _, kind := range []string{"words", "hybrid"} {
			b.Run(fmt.Sprintf("%s/%d", kind, passages), func(b *testing.B) {
				f := newFolder(b, nil)
				if kind == "hybrid" {
					f.Embedder = noise{}
				}
				reportRecall(b, f, writeZipf(f, passages))
			})
		}
	}
}

func writeZipf(f *folder, passages int) (questions []question) {
	random := rand.New(rand.NewPCG(1, 2))
	zipf := rand.NewZipf(random, 1.07, 2.7, 200_000)
	word := func() string {
		letters := rand.NewPCG(zipf.Uint64(), 3)
		spelt := make([]byte, 3+letters.Uint64()%7)
		for i := range spelt {
			spelt[i] = 'a' + byte(letters.Uint64()%26)
		}
		return string(spelt)
	}
	for file := range passages / 100 {
		var text strings.Builder
		name, words := fmt.Sprintf("%d.md", file), make([]string, 80)
		for range 100 {
			for i := range words {
				words[i] = word()
			}
			fmt.Fprintf(&text, "# %s\n\n%s\n\n", word(), strings.Join(words, " "))
		}
		f.write(name, text.String())
		questions = append(questions, question{strings.Join(append(words[:8:8], word(), word()), " "), name})
	}
	return questions
}

// noise gives each text 384 dimensions that mean nothing.
type noise struct{}

func (noise) Space() string { return "noise" }

func (noise) Embed(_ context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		random := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(text))), 4))
		for range 384 {
			vectors[i] = append(vectors[i], random.Float32()-0.5)
		}
	}
	return vectors, nil
}

func reportRecall(b *testing.B, f *folder, questions []question) {
	index, start := f.open(), time.Now()
	f.must(index.Refresh(b.Context()))
	indexing := time.Since(start)
	time.Sleep(2 * time.Second) // Files that are newer than this are read again before each search.
	var times []time.Duration
	var first, found float64
	for b.Loop() {
		for _, q := range questions {
			start := time.Now()
			rank := slices.IndexFunc(f.search(index, q.text).Hits, func(hit documents.Hit) bool { return hit.DocumentID == q.document })
			if times = append(times, time.Since(start)); rank >= 0 {
				found++
			}
			if rank == 0 {
				first++
			}
		}
	}
	slices.Sort(times)
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(first/float64(len(times)), "recall@1")
	b.ReportMetric(found/float64(len(times)), "recall@3")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
	b.ReportMetric(indexing.Seconds(), "index-s")
	b.ReportMetric(float64(memory.HeapSys)/(1<<20), "peak-heap-MiB")
}
