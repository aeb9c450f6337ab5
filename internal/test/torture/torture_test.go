//go:build linux

package torture

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	_ "github.com/bridle/bridle/internal/cli" // so that a change to the binary voids a cached result
	"github.com/bridle/bridle/internal/test/relay"
	"github.com/bridle/bridle/internal/test/testkit"
)

var (
	runs   = flag.Int("runs", 400, "how many runs to start")
	faults = flag.Int("faults", 10, "how many faults to apply meanwhile")
	delay  = flag.Duration("delay", time.Millisecond, "what the network adds to each round trip to PostgreSQL")
	seed   = flag.Uint64("seed", 1, "chooses the requests and the faults; how they interleave is up to the machine")
)

// patience bounds each wait, so that a hang is reported. It says nothing about speed.
const patience = 3 * time.Minute

func TestTorture(t *testing.T) {
	if *runs < 1 || *faults < 0 || *faults > *runs {
		t.Fatal("give -runs of 1 or more, and -faults between 0 and that")
	}
	binary := filepath.Join(t.TempDir(), "bridle")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", binary, "../../../cmd/bridle").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		database := startCluster(t)
		network, err := relay.Start(database.url(), *delay)
		testkit.Check(t, err)
		t.Cleanup(func() { testkit.Check(t, network.Close()) })
		w := newWorld(t, binary, network.URL, 3)
		kill, timeOut := fault{"kill -9", w.kill}, fault{"backend time-out", w.timeOut}
		w.torture([]fault{kill, kill, kill, kill, timeOut, timeOut, timeOut, {"SIGSTOP", w.freeze},
			{"fast restart", w.restart(database, fast)}, {"immediate restart", w.restart(database, immediate)}})
	})
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		w := newWorld(t, binary, filepath.Join(t.TempDir(), "ledger.db"), 1)
		w.torture([]fault{{"full disk", w.fillDisk}})
	})
}

// world is the servers on one store, and all that they talk to.
type world struct {
	t           *testing.T
	binary, dir string
	env         []string
	key         string
	shop        *shop
	servers     []*server
	// healthy holds the servers that no fault has taken.
	healthy chan *server

	mu sync.Mutex
	// accepted is the run that each ticket was answered with.
	accepted map[int]string
	tally    map[string]int
}

func newWorld(t *testing.T, binary, store string, servers int) *world {
	w := &world{t: t, binary: binary, dir: t.TempDir(), shop: newShop(t), healthy: make(chan *server, servers),
		accepted: map[int]string{}, tally: map[string]int{}}
	w.env = []string{"BRIDLE_STORE=" + store, "SHOP_URL=" + w.shop.url, "MODEL_URL=" + startModel(t), "HOME=" + w.dir}
	if err := os.CopyFS(w.dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	w.key = w.command("keys", "create", "--role", "admin", "--name", "torture")
	for range servers {
		s := &server{world: w}
		t.Cleanup(s.close)
		s.start()
		w.servers = append(w.servers, s)
		w.healthy <- s
	}
	return w
}

// torture spreads the faults evenly over the load. It deals them from a deck, so a short test meets every kind.
func (w *world) torture(deck []fault) {
	began, random := time.Now(), rand.New(rand.NewPCG(*seed, 0))
	stopReviewing := w.review()
	defer stopReviewing()
	var clients, underWay sync.WaitGroup
	requests := make(chan refund)
	for range 24 {
		clients.Go(func() {
			for request := range requests {
				w.submit(request)
			}
		})
	}
	for sent, dealt := 0, 0; sent < *runs && !w.t.Failed(); sent++ {
		if requests <- w.shop.draw(random); (sent+1)%max(1, *runs/10) == 0 {
			w.t.Logf("%d sent, %d faults, %d payments, %s", sent+1, dealt, len(w.shop.payments()), time.Since(began).Round(time.Second))
		}
		for ; dealt < (sent+1)*(*faults+1) / *runs && dealt < *faults; dealt++ {
			if dealt%len(deck) == 0 {
				random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
			}
			next := deck[dealt%len(deck)]
			w.count("fault: " + next.name)
			underWay.Go(next.begin(random))
		}
	}
	close(requests)
	clients.Wait()
	underWay.Wait()
	w.audit()
	w.t.Logf("seed %d, %s\n%s", *seed, time.Since(began).Round(time.Second), w.summary())
}

// until tries until it succeeds. It gives up once the test has failed, so that nothing waits for what cannot come.
func (w *world) until(what string, try func() error) {
	backlog := time.Duration(*runs) * 30 * time.Millisecond // Faults that follow closely leave a third of the runs until the end.
	for deadline := time.Now().Add(patience + backlog); !w.t.Failed(); time.Sleep(50 * time.Millisecond) {
		err := try()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			w.t.Errorf("gave up waiting for %s: %v", what, err)
		}
	}
}

func (w *world) count(what string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.tally[what]++
}

func (w *world) summary() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	var text strings.Builder
	for _, what := range slices.Sorted(maps.Keys(w.tally)) {
		fmt.Fprintf(&text, "%7d %s\n", w.tally[what], what)
	}
	return text.String()
}
