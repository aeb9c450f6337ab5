package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/preset"
	"github.com/bridle/bridle/internal/model/provider"
	"github.com/bridle/bridle/internal/model/script"
)

// ChooseModel returns the model that a launch's flags name, or else the file's.
func ChooseModel(a *agent.Agent, launch event.Launch) (*agent.Model, error) {
	spec, err := a.Model.Override(launch.ModelFlag, launch.BaseURL)
	if err == nil && spec == nil {
		return nil, fmt.Errorf("%s:1: the file has no model; add the line `model: PROVIDER/NAME`, or pass --model", a.Path)
	}
	return spec, err
}

// ConnectModel connects a model and none of the agent's tools. The loop has no gate, so it cannot drive a run.
func ConnectModel(a *agent.Agent, spec *agent.Model, envFile string) (*loop.Loop, error) {
	c, err := ConnectWithoutTools(a, Settings{Launch: event.Launch{EnvFile: envFile}})
	if err != nil {
		return nil, err
	}
	return c.loopWith(spec) // It opens nothing that must be closed.
}

func (c *Connection) loopWith(spec *agent.Model) (_ *loop.Loop, err error) {
	l := c.direct()
	l.ModelLabel = spec.Label()
	if l.Model, err = c.connectModel(spec, l.Prices); err != nil {
		return nil, err
	}
	return l, nil
}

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
	config, err := c.modelConfig(spec)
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

func (c *Connection) modelConfig(spec *agent.Model) (model.Config, error) {
	vendor, found := preset.Find(spec.Config.Provider)
	if !found {
		return model.Config{}, errors.New("a script cannot be a fallback; name a real model")
	}
	config, err := c.expanded(spec.Config)
	if err != nil {
		return config, err
	}
	defaultURL, err := vendor.Address(c.variable)
	config.BaseURL = strings.TrimSpace(config.BaseURL)
	usesDefaultURL := config.BaseURL == ""
	if usesDefaultURL && err != nil {
		return config, err
	}
	config.BaseURL = cmp.Or(config.BaseURL, defaultURL)

	auth := spec.Auth
	switch {
	case spec.HasKey || auth != nil || !usesDefaultURL && !isVendorAddress(config.BaseURL, vendor, defaultURL):
	case vendor.GoogleVariable != "":
		auth = &credential.Spec{GoogleFile: "${" + vendor.GoogleVariable + "}"}
	case vendor.KeyVariable != "" && (usesDefaultURL || c.variable(vendor.KeyVariable) != ""):
		// With a base_url the variable may be unset, since headers may carry the key.
		config.APIKey, err = c.env.Expand("${" + vendor.KeyVariable + "}")
		return config, err
	}
	config.Auth, err = c.credentials(auth)
	return config, err
}

// variable is empty if it is not set.
func (c *Connection) variable(name string) string {
	value, _ := c.env.Expand("${" + name + ":-}") // With a default, this cannot fail.
	return value
}

// isVendorAddress reports whether a vendor's key variable may go to an address that the agent file or a flag gave:
// one of the vendor's own, or the one that its variables name.
func isVendorAddress(baseURL string, vendor preset.Preset, defaultURL string) bool {
	address, err := url.Parse(baseURL)
	if err != nil {
		return false
	}
	named, err := url.Parse(defaultURL)
	return vendor.Owns(address) || err == nil && named.Host != "" && named.Scheme == address.Scheme && named.Host == address.Host
}
