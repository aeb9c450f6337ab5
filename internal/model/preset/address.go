package preset

import (
	"cmp"
	"errors"
	"net/url"
	"strings"

	"github.com/bridle/bridle/internal/base/pattern"
)

func hosts(names string) pattern.Lazy { return pattern.New(`^(` + names + `)$`) }

const awsRegion = `[a-z]{2}(-[a-z]+)+-\d+`

var (
	openAIHosts = hosts(`([a-z]+\.)?api\.openai\.com`)
	azureHosts  = hosts(`[\w-]+\.((openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)|api\.cognitive\.microsoft\.com)`)
	// Other names under these two domains belong to customers.
	bedrockHosts = hosts(`bedrock-(mantle|runtime|runtime-fips)\.` + awsRegion + `\.(api\.aws|amazonaws\.com)`)
	vertexHosts  = hosts(`([a-z0-9-]+-)?aiplatform\.((us|eu)\.rep\.)?googleapis\.com`)
)

// Owns reports whether an address is the vendor's own, and so may be sent the vendor's key.
func (p Preset) Owns(address *url.URL) bool { return p.Hosts != nil && isAt(address, p.Hosts) }

// PrefersResponses reports whether an address is OpenAI's or Azure's own.
func PrefersResponses(address *url.URL) bool {
	return isAt(address, openAIHosts) || isAt(address, azureHosts)
}

func isAt(address *url.URL, hosts pattern.Lazy) bool {
	return address.Scheme == "https" && hosts().MatchString(strings.ToLower(address.Hostname()))
}

var (
	regionName   = pattern.New(`^` + awsRegion + `$`)
	locationName = pattern.New(`^[a-z0-9-]+$`)
	projectName  = pattern.New(`^[\w-][\w.:-]*$`)
)

// Address returns the base URL to use when the agent file gives none. For a cloud, its usual variables say where that is.
func (p Preset) Address(getenv func(string) string) (string, error) {
	switch p.Name {
	case azure:
		if address := getenv("AZURE_OPENAI_ENDPOINT"); address != "" {
			return address, nil
		}
		return "", errors.New("azure has no fixed address; set AZURE_OPENAI_ENDPOINT or model.base_url")
	case bedrock:
		region := cmp.Or(getenv("AWS_REGION"), getenv("AWS_DEFAULT_REGION"))
		if !regionName().MatchString(region) {
			return "", errors.New("bedrock needs a region; set AWS_REGION to one such as us-east-1, or set model.base_url")
		}
		return "https://bedrock-mantle." + region + ".api.aws", nil
	case vertex:
		return vertexAddress(getenv("GOOGLE_CLOUD_PROJECT"), getenv("GOOGLE_CLOUD_LOCATION"))
	}
	return p.BaseURL, nil
}

// vertexAddress has no default location, since that decides where the data goes.
func vertexAddress(project, location string) (string, error) {
	if !projectName().MatchString(project) || !locationName().MatchString(location) {
		return "", errors.New("vertex needs a project and a location; set GOOGLE_CLOUD_PROJECT, and GOOGLE_CLOUD_LOCATION " +
			"to one such as global or europe-west1, or set model.base_url")
	}
	host := location + "-aiplatform.googleapis.com"
	switch location {
	case "global":
		host = "aiplatform.googleapis.com"
	case "us", "eu":
		host = "aiplatform." + location + ".rep.googleapis.com"
	}
	return "https://" + host + "/v1/projects/" + project + "/locations/" + location, nil
}

// Route is how one model is asked.
type Route struct {
	Base url.URL
	// Model is its name on the wire.
	Model       string
	API         API
	Quirks      Quirks
	OpenThought OpenThought
}

var (
	claudeName = pattern.New(`(^|[./])claude-`)
	// gptName leaves out gpt-oss, which the clouds serve as they do other open models.
	gptName = pattern.New(`(^|[./])gpt-\d`)
)

// Route says how to ask a model at base. A cloud serves each maker's models by that maker's API, under a path of its
// own, which is added unless base has one.
func (p Preset) Route(name string, base url.URL) Route {
	route := Route{base, name, p.API, p.Quirks, p.openThought(name, &base)}
	switch {
	case p.Name == bedrock:
		route.onBedrock()
	case p.Name == vertex:
		route.onVertex()
	case p.Name == "openai" && !PrefersResponses(&base):
		route.Quirks = 0 // The name also stands for any compatible server.
	}
	return route
}

func (r *Route) onBedrock() {
	gpt := gptName().MatchString(r.Model)
	switch {
	case strings.Trim(r.Base.Path, "/") != "":
	case claudeName().MatchString(r.Model):
		r.Base.Path = "/anthropic"
	case !gpt && strings.HasPrefix(r.Base.Host, "bedrock-mantle."):
		r.Base.Path = "/v1"
	default:
		r.Base.Path = "/openai/v1"
	}
	if strings.Contains(r.Base.Path, "/anthropic") {
		r.API = BedrockMessages
	} else if gpt {
		r.Quirks |= UsesResponses
	}
}

func (r *Route) onVertex() {
	path := strings.TrimRight(r.Base.Path, "/")
	switch {
	case strings.Contains(path, "/endpoints/") || strings.Contains(path, "/publishers/"):
	case claudeName().MatchString(r.Model):
		path += "/publishers/anthropic"
	case gptName().MatchString(r.Model):
		path += "/publishers/openai/v1"
	default:
		path += "/endpoints/openapi"
	}
	r.Base.Path = path
	switch {
	case strings.HasSuffix(path, "/publishers/anthropic"):
		r.API, r.Model = VertexMessages, strings.TrimPrefix(r.Model, "anthropic/")
	case strings.Contains(path, "/publishers/openai"):
		r.Quirks |= UsesResponses | NoSchema
	case strings.HasPrefix(strings.TrimPrefix(r.Model, "google/"), "gemini-"):
		r.Model, r.Quirks = "google/"+strings.TrimPrefix(r.Model, "google/"), r.Quirks|NeedsSignature
	}
}
