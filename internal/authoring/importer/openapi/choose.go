package openapi

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/texts"
)

const maxTagsListed = 60

// Choose gives the operations that any of the patterns names, in the spec's order. A pattern is an operationId, a tool's
// name, "METHOD /path" or "tag:NAME", in which * stands for any text.
func (s *Spec) Choose(patterns []string) ([]*Operation, error) {
	chosen := map[*Operation]bool{}
	for _, pattern := range patterns {
		matcher, err := regexp.Compile("^" + strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(pattern)), `\*`, ".*") + "$")
		if err != nil {
			return nil, fmt.Errorf("--only %q: %w", pattern, err)
		}
		found := false
		for _, o := range s.Operations {
			if slices.ContainsFunc(o.labels(), matcher.MatchString) {
				chosen[o], found = true, true
			}
		}
		if !found {
			return nil, fmt.Errorf("the spec has no operation %q; %s", pattern, texts.Remedy(pattern, s.labelsLike(pattern)))
		}
	}
	return slices.DeleteFunc(slices.Clone(s.Operations), func(o *Operation) bool { return !chosen[o] }), nil
}

func (o *Operation) labels() []string {
	labels := []string{o.Name, o.String()}
	if o.ID != "" {
		labels = append(labels, o.ID)
	}
	for _, tag := range o.Tags {
		labels = append(labels, "tag:"+tag)
	}
	return labels
}

func (s *Spec) labelsLike(pattern string) []string {
	if strings.HasPrefix(pattern, "tag:") {
		tags, _ := s.tags()
		return tags
	}
	var names []string
	for _, o := range s.Operations {
		names = append(names, o.Name)
	}
	return names
}

func (s *Spec) tags() (labels []string, counts map[string]int) {
	counts = map[string]int{}
	for _, o := range s.Operations {
		for _, tag := range o.Tags {
			if counts["tag:"+tag]++; counts["tag:"+tag] == 1 {
				labels = append(labels, "tag:"+tag)
			}
		}
	}
	return labels, counts
}

// TooMany is the error for a spec that is too large to import whole.
func (s *Spec) TooMany() error {
	lines := []string{fmt.Sprintf("the spec has %d operations, too many for a model to choose among; name those that you need with --only, "+
		"as in --only %s. It also takes 'GET /path', tag:NAME and a * for any text", len(s.Operations), s.Operations[0].Name)}
	tags, counts := s.tags()
	for _, tag := range tags[:min(len(tags), maxTagsListed)] {
		lines = append(lines, fmt.Sprintf("  %s (%d)", texts.SafeLine(tag), counts[tag]))
	}
	return errors.New(strings.Join(lines, "\n"))
}
