package explain

import (
	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/tool"
)

func sendsRequest(spec *tool.HTTP) string {
	if spec.API == nil {
		return "Sends an HTTP " + spec.Method + "."
	}
	return "Sends an HTTP " + spec.Method + " to the api " + spec.API.Name + "."
}

// describeSignIns says with whose rights each backend is called.
func describeSignIns(a *agent.Agent) []string {
	var says []string
	add := func(backend string, auth *credential.Spec) {
		if auth != nil {
			says = append(says, "It signs in to the "+backend+" with "+describeAuth(auth)+".")
		}
	}
	for _, api := range a.APIs {
		add("api "+api.Name, api.Auth)
	}
	for _, server := range a.Servers {
		add("server "+server.Name, server.Auth)
	}
	return says
}

func describeAuth(auth *credential.Spec) string {
	switch {
	case auth.Caller:
		return "the token of whoever starts the run, and sends nothing without one"
	case auth.Basic != nil:
		return "a login of its own"
	case auth.OAuth2 != nil, auth.GoogleFile != "":
		return "OAuth tokens of its own, which it fetches and renews"
	}
	return "a token of its own"
}

func describeCost(limits agent.Limits) []string {
	var says, spending []string
	if limits.Cost != nil {
		says = append(says, "A run stops once its model has cost "+limits.Cost.String()+".")
	}
	for _, limit := range limits.Spending {
		spending = append(spending, limit.String())
	}
	return append(says, linesOf(namedList{"Runs stop at a spending limit", spending})...)
}
