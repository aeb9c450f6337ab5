package runtime

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/preset"
	"github.com/bridle/bridle/internal/model/provider"
	"github.com/bridle/bridle/internal/model/script"
)

// connectModel also notes the prices of the model and its fallbacks.
func (c *Connection) connectModel(spec *agent.Model, prices map[string]*agent.Prices) (model.Model, error) {
	if spec.Config.Provider == agent.Script {
		path := spec.Config.Name
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(c.Agent.Path), path)
		}
		m, err := script.Load(path, spec.Label())
		if errors.Is(err, fs.ErrNotExist) {
			err = c.at(spec.Place, fmt.Errorf("there is no script at %s; its path is relative to the agent file", path))
		}
		return m, err
	}
	config, err := c.resolve(spec, prices)
	if err != nil {
		return nil, err
	}
	m, err := provider.New(*config)
	if err != nil {
		return nil, c.at(spec.Place, err)
	}
	return m, nil
}

// resolve fills a model's settings in from its preset and the environment.
func (c *Connection) resolve(spec *agent.Model, prices map[string]*agent.Prices) (*model.Config, error) {
	config := spec.Config
	defaults, found := preset.Find(config.Provider)
	if !found {
		return nil, c.at(spec.Place, errors.New("a script cannot be a fallback; name a real model"))
	}
	// A vendor's key is needed at the vendor's own address, and merely offered at another.
	if !spec.HasKey && defaults.KeyVariable != "" {
		config.APIKey = "${" + defaults.KeyVariable + "}"
		if config.BaseURL != "" {
			config.APIKey = "${" + defaults.KeyVariable + ":-}"
		}
	}
	if config.BaseURL == "" {
		if config.BaseURL = defaults.BaseURL; config.BaseURL == "" {
			config.BaseURL = "${" + defaults.URLVariable + "}"
		}
	}
	config, err := c.expanded(config)
	if err != nil {
		return nil, c.at(spec.Place, err)
	}
	if label := config.Provider + "/" + config.Name; prices[label] == nil {
		prices[label] = spec.Prices
	}
	if spec.Fallback != nil {
		config.Fallback, err = c.resolve(spec.Fallback, prices)
	}
	return &config, err
}
