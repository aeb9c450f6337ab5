package server

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"path"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/server/auth"
)

func newAPI(mux *router, version string) huma.API {
	registry := huma.NewMapRegistry("#/components/schemas/", schemaName)
	registry.RegisterTypeAlias(reflect.TypeFor[exact.Value](), reflect.TypeFor[anyJSON]())
	format := huma.Format{
		Marshal: func(w io.Writer, v any) error { return json.NewEncoder(w).Encode(v) },
		Unmarshal: func(data []byte, v any) error {
			// encoding/json would take a repeated key, and change bytes that are not UTF-8.
			data = []byte(strings.TrimPrefix(string(data), "\ufeff"))
			if _, err := exact.Parse(string(data)); err != nil {
				return err
			}
			return json.Unmarshal(data, v)
		},
	}
	return humago.New(mux, huma.Config{
		OpenAPI: &huma.OpenAPI{OpenAPI: "3.1.0", Info: &huma.Info{Title: "bridle", Version: version},
			Components: &huma.Components{Schemas: registry,
				SecuritySchemes: map[string]*huma.SecurityScheme{"bearer": {Type: "http", Scheme: "bearer"}}}},
		OpenAPIPath:   "/openapi",
		Formats:       map[string]huma.Format{"application/json": format, "json": format},
		DefaultFormat: "application/json",
		Transformers:  []huma.Transformer{withoutRequestValues},
	})
}

// schemaName keeps types of one name in different packages apart. Those of the API's own packages stay bare.
func schemaName(t reflect.Type, hint string) string {
	name := huma.DefaultSchemaNamer(t, hint)
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch from := path.Base(t.PkgPath()); from {
	case ".", "server", "view", "event", "store", "v2":
		return name
	default:
		return strings.ToUpper(from[:1]) + from[1:] + name
	}
}

// completeSchemas says what huma cannot derive: that an object may be null, and that later versions may add to an answer.
func completeSchemas(api huma.API) {
	for name, schema := range api.OpenAPI().Components.Schemas.Map() {
		if denied := schema.Properties["then_denied"]; denied != nil {
			schema.Properties["then_denied"] = &huma.Schema{AnyOf: []*huma.Schema{denied, {Type: "null"}}}
		}
		if principal := schema.Properties["principal"]; principal != nil && principal.Type == "" {
			principal.Extensions = principalSchema
		}
		if instance := schema.Properties["instance"]; instance != nil { // RFC 9457 lets it be a path.
			instance.Format = "uri-reference"
		}
		if !strings.HasSuffix(name, "Request") {
			schema.AdditionalProperties = nil
		}
	}
}

// principalSchema only documents: event.PrincipalOf checks a principal, and says better what is wrong with one.
var principalSchema = map[string]any{"anyOf": []*huma.Schema{
	{Type: huma.TypeString, Description: "The id of somebody for whom the app vouches"},
	{Type: huma.TypeObject, Required: []string{"id"}, AdditionalProperties: true, Description: "Its other fields are attributes, for the rules",
		Properties: map[string]*huma.Schema{"id": {Type: huma.TypeString, MinLength: new(1)},
			"verified": {Type: huma.TypeBoolean, Default: true, Description: "False for a name that is only claimed"}}},
	{Type: "null", Description: "Nobody"},
}}

type anyJSON struct{}

func (anyJSON) Schema(huma.Registry) *huma.Schema { return &huma.Schema{} }

// reply is an answer whose body is a T.
type reply[T any] struct {
	Status int
	Body   T
}

func ok[T any](body T) *reply[T] { return &reply[T]{http.StatusOK, body} }

// list is one page. Next, if it is not null, is the `cursor` of the page after.
type list[T any] struct {
	Items []T     `json:"items" nullable:"false"`
	Next  *string `json:"next"`
}

// Paging is the query of a list.
type Paging struct {
	Cursor int64 `query:"cursor" minimum:"0" doc:"The page before's next"`
	Limit  int   `query:"limit" minimum:"1" maximum:"200" default:"50"`
}

// endpoint says who may use a route. An admin may use any.
type endpoint struct {
	route, id, summary string
	roles              []auth.Role
	// keepsToScope says that the handler gives a caller nothing of the agents outside Caller.Scope. See checkScope.
	keepsToScope bool
	// errors are those beside the ones that any route can give.
	errors []int
	// readsBody is for a handler that takes the body itself, within a limit of its own.
	readsBody bool
	// document, if set, completes the route's OpenAPI.
	document func(*huma.Operation)
}

func roles(allowed ...auth.Role) []auth.Role { return allowed }

type callerKey struct{}

// handle adds a route. The caller is identified before any of the body is read.
func handle[I, O any](s *Server, e endpoint, handler func(context.Context, auth.Caller, *I) (*O, error)) {
	method, route, _ := strings.Cut(e.route, " ")
	names := []string{string(auth.Admin)}
	for _, role := range e.roles {
		names = append(names, string(role))
	}
	op := huma.Operation{Method: method, Path: route, OperationID: e.id, Summary: e.summary,
		Description: "Roles: " + strings.Join(names, ", ") + ".", Security: []map[string][]string{{"bearer": {}}},
		Errors: append([]int{http.StatusUnauthorized, http.StatusForbidden, http.StatusServiceUnavailable}, e.errors...),
		Middlewares: huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
			r, w := humago.Unwrap(ctx)
			caller, err := s.authorize(r, e)
			if err == nil && !e.readsBody {
				err = s.bufferBody(w, r)
			}
			if err != nil {
				s.writeError(w, err)
				return
			}
			next(huma.WithValue(ctx, callerKey{}, caller))
		}}}
	if strings.Contains(route, "{") {
		op.Errors = append(op.Errors, http.StatusNotFound)
	}
	if method == http.MethodPost {
		op.MaxBodyBytes = s.MaxBodyBytes
		op.Errors = append(op.Errors, http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnsupportedMediaType)
	}
	huma.Register(s.api, op, func(ctx context.Context, input *I) (*O, error) {
		ctx, giveBack := s.scheduler.Recent.Lend(ctx) // So a stream must keep no fold that its handler has opened.
		defer giveBack()
		caller, _ := ctx.Value(callerKey{}).(auth.Caller)
		output, err := handler(ctx, caller, input)
		if err != nil {
			return nil, s.problem(err)
		}
		return output, nil
	})
	if item := s.api.OpenAPI().Paths[route]; e.document != nil {
		e.document(map[string]*huma.Operation{http.MethodGet: item.Get, http.MethodPost: item.Post, http.MethodDelete: item.Delete}[method])
	}
}

// alsoAccepted documents that a route answers 202 where it does not wait.
func alsoAccepted(op *huma.Operation) {
	op.Responses["202"] = &huma.Response{Description: "Accepted, and going on", Content: op.Responses["200"].Content}
}
