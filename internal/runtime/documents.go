package runtime

import (
	"cmp"
	"maps"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/documents"
	"github.com/bridle/bridle/internal/model"
)

// Index returns the one index of the connection's documents. No file is read before it is searched.
func (c *Connection) Index(d *agent.Documents) (*documents.Index, error) {
	if c.index != nil {
		return c.index, nil
	}
	cache, err := documents.CacheDir()
	if err != nil {
		return nil, err
	}
	options := documents.Options{Folder: d.Path, CacheDir: cache, Tell: c.settings.Tell}
	if d.Embeddings != nil {
		config, err := c.expanded(*d.Embeddings)
		if err == nil {
			options.Embedder, err = documents.NewEmbeddingsClient(config)
		}
		if err != nil {
			return nil, err
		}
	}
	c.index = documents.New(options)
	return c.index, nil
}

// expanded fills in the settings that may refer to the environment.
func (c *Connection) expanded(config model.Config) (_ model.Config, unset error) {
	expand := func(text string) string {
		expanded, err := c.env.Expand(text)
		unset = cmp.Or(unset, err)
		return expanded
	}
	config.Name, config.BaseURL, config.APIKey = expand(config.Name), expand(config.BaseURL), expand(config.APIKey)
	config.Headers = maps.Clone(config.Headers)
	for name, value := range config.Headers {
		config.Headers[name] = expand(value)
	}
	return config, unset
}
