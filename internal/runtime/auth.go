package runtime

import (
	"cmp"
	"fmt"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/credential"
)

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
