package store

import (
	"cmp"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/ledger"
)

// KeyVariable names the environment variable that can hold the private key.
const KeyVariable = "BRIDLE_SIGNING_KEY"

// KeyPath is where the private key of a store is kept, unless the environment gives it.
func KeyPath(location string) string {
	if IsServer(location) {
		return filepath.Join(".bridle", "signing.key")
	}
	return filepath.Join(filepath.Dir(location), "signing.key")
}

// rotatedKeyPath is the file of a key that took another's place, and has the id from its public key in its name.
func rotatedKeyPath(location, public string) string {
	var id uint32
	_, _ = fmt.Sscanf(public, "bridle+%x+", &id) // What is not a key names a file that is missing.
	return filepath.Join(filepath.Dir(KeyPath(location)), fmt.Sprintf("signing.%08x.key", id))
}

// keys are the secrets that the database does not give away.
type keys struct {
	// file is where private was read from, if it was.
	private, file string
	signer        *ledger.Signer
	// seals changes with the signing key. pseudonyms is what it was for the store's original key.
	seals, pseudonyms []byte
}

func newKeys(private string) (*keys, error) {
	signer, err := ledger.NewSigner(private)
	if err != nil {
		return nil, err
	}
	derived := sha256.Sum256([]byte("bridle pseudonyms\n" + strings.TrimSpace(private)))
	return &keys{private: private, signer: signer, seals: derived[:], pseudonyms: derived[:]}, nil
}

func (k *keys) cipher() cipher.AEAD {
	key := sha256.Sum256([]byte("bridle key wrapping\n" + strings.TrimSpace(k.private)))
	block, _ := aes.NewCipher(key[:]) // Neither fails with a key of this size.
	sealer, _ := cipher.NewGCMWithRandomNonce(block)
	return sealer
}

// wrap is how the key of the pseudonyms is stored once the signing key has been rotated.
func (k *keys) wrap(pseudonyms []byte) string {
	return hex.EncodeToString(k.cipher().Seal(nil, nil, pseudonyms, nil))
}

var errPseudonymKeyChanged = errors.New("the key of the store's pseudonyms has been changed, so its locks and quotas cannot be found; restore a backup")

func (k *keys) unwrap(wrapped string) error {
	sealed, err := hex.DecodeString(wrapped)
	if err != nil {
		return errPseudonymKeyChanged
	}
	k.pseudonyms, err = k.cipher().Open(nil, nil, sealed, nil)
	if err != nil {
		return errPseudonymKeyChanged
	}
	return nil
}

func (s *Store) keys() (*keys, error) {
	if loaded := s.loaded.Load(); loaded != nil {
		return loaded, nil
	}
	loaded, err := s.loadKeys(s.Reader)
	if err != nil {
		return nil, err
	}
	s.loaded.Store(loaded)
	return loaded, nil
}

func (s *Store) loadKeys(from Reader) (*keys, error) {
	var key, wrapped string // wrapped is "" until the signing key has been rotated.
	if _, err := from.one(context.Background(), "SELECT verifier_key, pseudonym_key FROM chain, instance", nil, &key, &wrapped); err != nil {
		return nil, err
	}
	if key != "" && key != s.chain.key {
		return nil, ErrRotated
	}
	path := KeyPath(s.location)
	if wrapped != "" {
		path = rotatedKeyPath(s.location, s.chain.key)
	}
	loaded, err := s.readKeys(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the store's signing key is missing, so nothing can be recorded; restore %s or set %s", path, KeyVariable)
	}
	if err != nil {
		return nil, err
	}
	if loaded.signer.Key() != s.chain.key {
		return nil, fmt.Errorf("%s is not the key that signs this store; use the one whose verifier key is %s", cmp.Or(loaded.file, KeyVariable), s.chain.key)
	}
	if wrapped == "" {
		return loaded, nil
	}
	return loaded, loaded.unwrap(wrapped)
}

// keysForNewStore makes a key only if there is none.
func (s *Store) keysForNewStore() (*keys, error) {
	path := KeyPath(s.location)
	existing, err := s.readKeys(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return existing, err
	}
	private, err := ledger.GenerateKey()
	if err != nil {
		return nil, err
	}
	if err := createOnce(path, private+"\n", nil); err != nil {
		return nil, err
	}
	return s.readKeys(path)
}

// readKeys takes the private key from the options, or else from a file.
func (s *Store) readKeys(path string) (*keys, error) {
	if s.options.SigningKey != "" {
		loaded, err := newKeys(s.options.SigningKey)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", KeyVariable, err)
		}
		return loaded, nil
	}
	private, err := texts.ReadFile(path)
	if err != nil {
		return nil, err
	}
	loaded, err := newKeys(private)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	loaded.file = path
	return loaded, nil
}

// createOnce makes a file, whole and durably, unless another process has made it. It is private, or has the owner and
// rights of the file that it is to be like.
func createOnce(path, content string, like fs.FileInfo) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".new-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.WriteString(content)
	if like != nil {
		copyOwner(file.Name(), like)
		_ = file.Chmod(like.Mode().Perm()) // Some file systems have no such thing.
	}
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Link(file.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync() // Windows cannot sync a folder.
		return folder.Close()
	}
	return nil
}
