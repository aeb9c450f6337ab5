package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/base/outbound"
	"github.com/bridle/bridle/internal/tool"
)

// backendAuth says how the api or server of that name is signed in to.
func (c *Connection) backendAuth(name string, spec *credential.Spec) (tool.Auth, error) {
	if spec.IsCaller() {
		token, isGiven := c.settings.Credentials[name]
		if !isGiven {
			return tool.Auth{Caller: name}, nil
		}
		source, err := credential.New(credential.Spec{Bearer: token})
		return c.hidden(name, source), err
	}
	source, err := c.credentials(spec)
	return c.hidden(name, source), err
}

func (c *Connection) hidden(name string, source *credential.Source) tool.Auth {
	if source != nil {
		source.HideIn(c.env, tool.TokenLabel(name))
	}
	return tool.Auth{Source: source}
}

// api readies an api when its first tool is built, so that one which no tool uses needs no settings.
func (c *Connection) api(api *tool.API) (tool.Auth, error) {
	if api == nil {
		return tool.Auth{}, nil
	}
	if auth, isReady := c.apis[api.Name]; isReady {
		return auth, nil
	}
	if err := c.checkBase(api); err != nil {
		return tool.Auth{}, fmt.Errorf("the api %s: %w", api.Name, err)
	}
	auth, err := c.backendAuth(api.Name, api.Auth)
	if err != nil {
		return tool.Auth{}, fmt.Errorf("the api %s: %w", api.Name, err)
	}
	c.apis[api.Name] = auth
	return auth, nil
}

// checkBase sees that an api's url gives a whole origin, which the paths of its tools then cannot change.
func (c *Connection) checkBase(api *tool.API) error {
	base, err := c.env.Expand(api.URL)
	if err != nil {
		return err
	}
	if strings.ContainsAny(base, "?#") {
		return errors.New("url has a ? or a #, after which no path can follow; put its parameters in `query`")
	}
	_, err = outbound.ParseURL("url", base)
	return err
}

// credentials returns the source of an `auth` section's tokens, or nil if there is no section.
func (c *Connection) credentials(spec *credential.Spec) (*credential.Source, error) {
	if spec == nil {
		return nil, nil
	}
	var (
		unset error
		files []agent.Protected
	)
	text := func(setting string) string {
		value, err := c.env.Expand(setting)
		unset = cmp.Or(unset, err)
		return value
	}
	expanded := spec.Expand(text, func(setting string) string {
		path := text(setting)
		files = append(files, agent.Protected{What: "a file of credentials", Path: path})
		return path
	})
	if unset != nil {
		return nil, unset
	}
	if err := c.Agent.CheckReach(func(setting string) string { return setting }, files...); err != nil {
		return nil, err
	}
	source, err := credential.New(expanded)
	if err != nil {
		return nil, fmt.Errorf("in auth: %w", err)
	}
	return source, nil
}
