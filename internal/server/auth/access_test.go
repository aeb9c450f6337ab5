package auth_test

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
)

// FuzzIdentify starts from real credentials, of which no variation may pass.
func FuzzIdentify(f *testing.F) {
	s, err := store.Open(f.Context(), filepath.Join(f.TempDir(), "db"), store.Options{Create: true})
	testkit.Check(f, err)
	f.Cleanup(func() { testkit.Check(f, s.Close()) })
	key, err := auth.CreateKey(s, "app", "storefront", "shop")
	testkit.Check(f, err)
	session, _, err := auth.SignIn(s, auth.Caller{Role: auth.Approver, Name: "dana"})
	testkit.Check(f, err)
	token, _, err := auth.Mint(s, auth.Caller{Role: auth.Customer, Agent: "shop"}, 24*time.Hour)
	testkit.Check(f, err)
	genuine := []string{key, session, token}
	for i := range genuine {
		f.Add(uint(i), uint(0), "")
		f.Add(uint(i), uint(0), ".")
		f.Add(uint(i), uint(1), "\nshop")
		f.Add(uint(i), uint(33), "")
	}
	f.Fuzz(func(t *testing.T, which, cut uint, added string) {
		credential := genuine[which%uint(len(genuine))]
		credential = credential[:uint(len(credential))-cut%uint(len(credential))] + added
		_, err := auth.Identify(t.Context(), s, credential)
		if slices.Contains(genuine, credential) {
			testkit.Check(t, err)
		} else if !errors.Is(err, auth.ErrUnknown) {
			t.Errorf("%q gave %v", credential, err)
		}
	})
}
