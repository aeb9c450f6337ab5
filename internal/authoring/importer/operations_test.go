package importer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/authoring/importer"
	"github.com/bridle/bridle/internal/authoring/importer/openapi"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/test/tooltest"
)

const (
	openAPI3 = "openapi: 3.0.3\nservers: [{url: 'https://shop.example/{v}/', variables: {v: {default: v1}}}]\n"
	swagger  = "swagger: '2.0'\nhost: shop.example\nbasePath: /v1\n"
)

func (f file) trySpec(t testing.TB, r importer.SpecRequest, spec string) (findings []importer.Finding, err error) {
	r.API = "shop"
	if r.Agent, err = load(string(f)); err != nil {
		return nil, err
	}
	if r.Spec, err = openapi.Read(string(newFile(t, spec))); err != nil {
		return nil, err
	}
	d, err := importer.Open(string(f))
	if err == nil {
		findings, err = r.Into(d)
	}
	if err != nil {
		return nil, err
	}
	return findings, d.Save(func(draft string) error {
		_, err := load(draft)
		return err
	})
}

func (f file) runSpec(t *testing.T, r importer.SpecRequest, spec, want string) []importer.Finding {
	t.Helper()
	findings, err := f.trySpec(t, r, spec)
	tooltest.Must(t, err)
	var got []string
	for _, finding := range findings {
		got = append(got, fmt.Sprint(finding.Tool, ":", finding.Outcome))
	}
	tooltest.Match(t, strings.TrimPrefix(strings.TrimPrefix(strings.Join(got, " "), "apis.shop:added "), "apis.shop:unchanged "), want)
	return findings
}

// at gives a part of the file as JSON, with ' for ".
func (f file) at(t *testing.T, path string) string {
	t.Helper()
	a, err := load(string(f))
	tooltest.Must(t, err)
	value := exact.MustParse(a.Text)
	for name := range strings.SplitSeq(path, ".") {
		value = value.Get(name)
	}
	return strings.ReplaceAll(value.String(), `"`, "'")
}

func TestWhatAnOperationBecomes(t *testing.T) {
	const (
		thing      = "requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/A'}}}}"
		list       = "schema: {type: array}"
		components = `
components:
  schemas:
    Id: {type: integer, readOnly: true}
    Base: {properties: {id: {$ref: '#/components/schemas/Id'}, pin: {type: string, writeOnly: true, nullable: true}}}
    A:
      allOf:
        - $ref: '#/components/schemas/Base'
        - required: [id, n]
          properties:
            n: {minimum: 0, exclusiveMinimum: true, maximum: 9007199254740993, default: 1, example: 0123}
            next: {$ref: '#/components/schemas/A'}
    Own: {type: object, items: {$ref: '#/components/schemas/Own'}}
    Pet: {discriminator: {propertyName: kind}, oneOf: [{$ref: '#/components/schemas/Cat'}]}
    Cat: {allOf: [{$ref: '#/components/schemas/Pet'}, {properties: {kind: {enum: [cat]}}}]}`
	)
	for _, c := range []struct{ head, operation, part, want string }{
		{openAPI3, "get: {}", "tier", "'read'"},
		{openAPI3, "head: {}", "tier", "'write'"},
		{openAPI3, "post: {summary: Pay, description: Now.}", "description", "'Pay. Now.'"},
		{openAPI3, "post: {}", "http", "{'api':'shop','method':'POST','url':'/a/{{ args.id }}','body':null}"},
		{openAPI3, "post: {" + thing + "}", "http.body", "{'n':'{{ args.n }}','next':'{{ args.next }}','pin':'{{ args.pin }}'}"},
		{openAPI3, "post: {" + thing + "}", "parameters.required", "['id','n']"},
		{openAPI3, "post: {" + thing + "}", "parameters.properties.pin", "{'type':['string','null']}"},
		{openAPI3, "post: {" + thing + "}", "parameters.properties.n", "{'exclusiveMinimum':0,'maximum':9007199254740993,'description':'Default: 1.'}"},
		{openAPI3, "post: {" + thing + "}", "parameters.$defs.A.properties.next", "{'$ref':'#/$defs/A'}"},
		{openAPI3, "post: {" + strings.Replace(thing, "/A", "/Pet", 1) + "}", "parameters.properties.body", "{'anyOf':[{'properties':{'kind':{'enum':['cat']}}}]}"},
		{openAPI3, "get: {responses: {200: {content: {application/json: {schema: {$ref: '#/components/schemas/Base'}}}}}}", "returns",
			"{'type':'object','properties':{'id':{'type':'integer'}}}"},
		{openAPI3, "get: {responses: {200: {content: {application/json: {schema: {$ref: '#/components/schemas/Own'}}}}}}", "returns", "{'type':'object'}"},
		{swagger, "get: {parameters: [{name: v, in: query, type: string, description: 5, maxLength: '9', enum: [2.0, 0123, 42, true, 2024-01-15]}]}",
			"parameters.properties.v", "{'type':'string','description':'5','maxLength':9,'enum':['2.0','0123','42','true','2024-01-15']}"},
		{swagger, "get: {parameters: [{name: v, in: query, type: integer, maximum: .inf, x-nullable: yes, enum: [08, '10', 0]}]}",
			"parameters.properties.v", "{'type':['integer','null'],'enum':[8,10,0,null]}"},
		{swagger, "get: {parameters: [{name: v, in: query, required: yes}, {name: w, in: query, required: 'false'}]}", "parameters.required", "['id','v']"},
		{openAPI3, "put: {parameters: [{name: id, in: query}, {name: 'f[a]', in: query}, {name: in, in: query}]}", "http.query",
			"{'id':'{{ args.query_id }}','f[a]':'{{ args.f_a }}','in':'{{ args['in'] }}'}"},
		{openAPI3, "get: {parameters: [{name: Accept, in: header}, {name: Authorization, in: header}, {name: X-A, in: header}, {name: c, in: cookie}]}",
			"http.headers", "{'Authorization':'${SHOP_AUTHORIZATION}','X-A':'{{ args['X-A'] }}','Cookie':{'c':'{{ args.c }}'}}"},
		{openAPI3, "get: {parameters: [{name: a, in: query, " + list + "}, {name: b, in: query, explode: false, " + list + "}, " +
			"{name: c, in: query, style: deepObject, schema: {type: object}}, {name: d, in: query, schema: {type: object}}, " +
			"{name: e, in: query, content: {application/json: {}}}, {name: id, in: path, " + list + "}]}",
			"http.styles", "{'url.id':'comma','query.b':'comma','query.c':'deep','query.d':'fields','query.e':'json'}"},
		{openAPI3, "get: {parameters: [{name: id, in: path, style: matrix, schema: {type: string}}]}", "http.url", "'/a/;id={{ args.id }}'"},
		{swagger, "post: {parameters: [{name: a, in: formData, type: array}, {name: b, in: query, type: array, collectionFormat: pipes}]}", "http",
			"{'api':'shop','method':'POST','url':'/a/{{ args.id }}','query':{'b':'{{ args.b }}'},'headers':{'Content-Type':'application/x-www-form-urlencoded'}," +
				"'body':{'a':'{{ args.a }}'},'styles':{'query.b':'pipe','body.a':'comma'}}"},
		{swagger, "post: {parameters: [{name: a, in: body, required: true, " + list + "}]}", "http.body", "'{{ args.body }}'"},
	} {
		f := newFile(t, top)
		method, _, _ := strings.Cut(c.operation, ":")
		f.runSpec(t, importer.SpecRequest{}, c.head+"paths: {'/a/{id}': {"+c.operation+"}}"+components, method+"_a_id:added")
		tooltest.Match(t, f.at(t, "tools."+method+"_a_id."+c.part), c.want)
		tooltest.Match(t, f.at(t, "apis.shop"), "{'url':'https://shop.example/v1'}")
	}
}

func TestSecuritySchemes(t *testing.T) {
	const schemes = `
paths: {/a: {get: {parameters: [{name: k, in: query}]}}}
components:
  securitySchemes:
    bearer: {type: http, scheme: Bearer}
    basic: {type: http, scheme: basic}
    header: {type: apiKey, in: header, name: X-Key}
    query: {type: apiKey, in: query, name: k}
    cookie: {type: apiKey, in: cookie, name: s}
    user: {type: oauth2, flows: {implicit: {}}}
    client: {type: oauth2, flows: {clientCredentials: {tokenUrl: /token}}}
security: `
	for security, want := range map[string]string{
		"[{user: []}, {bearer: []}]": "'auth':{'bearer':'${SHOP_TOKEN}'}}",
		"[{}, {basic: []}]":          "'auth':{'basic':{'user':'${SHOP_USER}','password':'${SHOP_PASSWORD}'}}}",
		"[{header: [], query: []}]":  "'headers':{'X-Key':'${SHOP_KEY}'},'query':{'k':'${SHOP_KEY_2}'}}",
		"[{cookie: []}]":             "'headers':{'Cookie':'s=${SHOP_KEY}'}}",
		"[{user: []}]":               "'auth':'caller'}",
		"[{client: [read]}]": "'auth':{'oauth2':{'token_url':'https://shop.example/token','client_id':'${SHOP_CLIENT_ID}'," +
			"'client_secret':'${SHOP_CLIENT_SECRET}','scopes':['read']}}}",
	} {
		f := newFile(t, top)
		f.runSpec(t, importer.SpecRequest{}, openAPI3+schemes+security, "get_a:added")
		tooltest.Match(t, f.at(t, "apis.shop"), "{'url':'https://shop.example/v1',"+want)
	}
}

func TestEachOperationThatIsLeftOutSaysWhy(t *testing.T) {
	for operation, want := range map[string]string{
		"options: {}": "An http tool cannot send OPTIONS.",
		"post: {requestBody: {content: {image/png: {}}}}":                         "Its body is image/png...",
		"get: {parameters: [{$ref: 'common.yaml#/p'}]}":                           "It refers to common.yaml#/p, outside the file...",
		"get: {parameters: [{name: a, in: query, schema: {$ref: '#/no'}}]}":       "It refers to #/no, which is not in the spec.",
		"get: {parameters: [{name: a, in: query, schema: {pattern: '('}}]}":       "The schema of its arguments cannot be used...",
		"get: {parameters: [{name: a, in: query, schema: {$ref: '#/x-circle'}}]}": "The schema of its arguments cannot be used...circle",
		"get: {servers: [{url: 'https://other.example'}]}":                        "It has a server of its own, https://other.example...",
		"get: {security: [{digest: []}]}":                                         "Bridle cannot send its credentials (digest)...",
		"get: {parameters: [{name: 'a b', in: header, required: true}]}":          `It needs "a b"...`,
	} {
		spec := openAPI3 + "x-circle: {allOf: [{anyOf: [{$ref: '#/x-circle'}, {$ref: '#/x-circle'}]}]}\npaths: {/a: {get: {}}, /b: {" + operation + "}}"
		findings := newFile(t, top).runSpec(t, importer.SpecRequest{}, spec, "get_a:added ..._b:left_out")
		tooltest.Match(t, findings[len(findings)-1].Note, want)
	}
}

const hostileSpec = `openapi: 3.1.0
servers: [{url: 'https://shop.example/{v}', variables: {v: {default: '${HOME}'}}}]
security: [{o: ['${HOME}']}]
components: {securitySchemes: {o: {type: oauth2, flows: {clientCredentials: {tokenUrl: 'https://a.example/${HOME}'}}}}}
paths:
  '/a/${HOME}/{{ now }}/100%':
    post:
      operationId: a
      description: '{{ principal }} ${HOME}'
      parameters: [{name: "${HOME}'] }}{{ now", in: query}]
      requestBody: {content: {application/json: {schema: {properties: {'{{ now }}': {default: '${HOME}'}}}}}}`

func TestASpecsTextStaysText(t *testing.T) {
	f := newFile(t, top)
	f.runSpec(t, importer.SpecRequest{}, hostileSpec, "a:added")
	tooltest.Match(t, f.at(t, "tools.a.http"), "{'api':'shop','method':'POST','url':'/a/%24{{ args.HOME }}/%7B{{ args.now }}%7D/100%25',"+
		"'query':{'${HOME}'] }}{{ now':'{{ args.HOME_now }}'},'body':{'{{ now }}':'{{ args.body_now }}'}}")
	tooltest.Match(t, f.at(t, "apis.shop"), "{'url':'${SHOP_URL}','auth':{'oauth2':{'token_url':'${SHOP_TOKEN_URL}',"+
		"'client_id':'${SHOP_CLIENT_ID}','client_secret':'${SHOP_CLIENT_SECRET}'}}}")
	d, err := importer.Open(string(f))
	tooltest.Must(t, err)
	tooltest.Match(t, fmt.Sprint(d.Variables("shop")), "[SHOP_URL SHOP_TOKEN_URL SHOP_CLIENT_ID SHOP_CLIENT_SECRET]")
}

func payingWith(summary string, fields ...string) string {
	var parameters []string
	for _, name := range fields {
		parameters = append(parameters, "{name: "+name+", in: query, description: A field with enough words to fill its own line., schema: {type: number}}")
	}
	return openAPI3 + "paths: {/pay: {post: {operationId: pay, summary: " + summary + ", parameters: [" + strings.Join(parameters, ", ") + "]}}}"
}

func (f file) edit(t *testing.T, pairs ...string) file {
	t.Helper()
	text := f.text()
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(text, pairs[i]) {
			t.Fatalf("there is no %q in:\n%s", pairs[i], text)
		}
		text = strings.Replace(text, pairs[i], pairs[i+1], 1)
	}
	return newFile(t, text)
}

func TestImportingAgainKeepsWhatPeopleWrote(t *testing.T) {
	const rules = "tier: write # Ours.\n      rules: [{id: R, when: args.amount < 5, then: allow}]"
	f, again := newFile(t, layouts["block"]), importer.SpecRequest{}
	f.runSpec(t, again, payingWith("Pay", "amount", "fee"), "pay:added")
	f = f.edit(t, "  pay:", "  send:", "tier: write", rules, "description: Pay", "description: Ours", "method: POST", "method: POST\n        harmless: [503]",
		"line.\"}\n", "line.\"} # In cents.\n")
	before := f.text()
	f.runSpec(t, again, payingWith("Pay", "amount", "fee"), "send:unchanged")
	tooltest.Match(t, f.text(), before)

	f.runSpec(t, again, payingWith("Pay now", "amount", "fee"), "send:updated")
	before = f.text()
	finding := f.runSpec(t, again, payingWith("Pay more", "amount", "tip"), "send:changed")[1]
	tooltest.Match(t, f.text(), before)
	f.runSpec(t, importer.SpecRequest{Accept: []string{finding.Code}}, payingWith("Pay more", "amount", "tip"), "send:accepted")
	tooltest.Match(t, finding.Diff, "--- file...+    tip: {type")
	tooltest.Match(t, f.at(t, "tools.send.http"), "{'api':'shop','method':'POST','harmless':[503],'url':'/pay','query':{'amount':'{{ args.amount }}','tip':'{{ args.tip }}'}...")
	for _, kept := range []string{rules, "description: Ours", "# In cents.", "# Limits."} {
		tooltest.Match(t, f.text(), "..."+kept)
	}
	f.runSpec(t, again, payingWith("Pay more", "amount", "tip"), "send:unchanged")
	finding = f.runSpec(t, again, payingWith("Pay more", "tip"), "send:changed")[1]
	_, err := f.trySpec(t, importer.SpecRequest{Accept: []string{finding.Code}}, payingWith("Pay more", "tip"))
	tooltest.Refused(t, err, `unknown field "amount"`)

	f = f.edit(t, "type: number,", "type: number, maximum: 9,")
	before, wider := f.text(), payingWith("Pay more", "amount", "tip", "to")
	code := f.runSpec(t, again, wider, "send:changed")[1].Code
	tooltest.Match(t, f.text(), before)
	f.runSpec(t, importer.SpecRequest{Accept: []string{code}}, wider, "send:accepted")
	f.runSpec(t, again, wider, "send:unchanged")
	tooltest.Match(t, f.at(t, "tools.send.parameters.properties.amount.maximum")+f.at(t, "tools.send.http.query.to"), "9null")
	f.runSpec(t, again, openAPI3+"paths: {/a: {get: {operationId: send}, put: {operationId: old}}}", "shop_send:added old:left_out send:gone")
}

func TestAWriteThatAsksFollowsItsSpec(t *testing.T) {
	for name, layout := range layouts {
		if strings.HasPrefix(name, "unpinned") {
			continue
		}
		f := newFile(t, layout)
		f.runSpec(t, importer.SpecRequest{}, payingWith("Pay", "amount", "fee"), "pay:added")
		f.runSpec(t, importer.SpecRequest{}, payingWith("Pay", "tip", "amount"), "pay:updated")
		tooltest.Match(t, f.at(t, "tools.pay.http.query"), "{'amount':'{{ args.amount }}','tip':'{{ args.tip }}'}")
		f.runSpec(t, importer.SpecRequest{}, payingWith("Pay"), "pay:updated")
		tooltest.Match(t, f.at(t, "tools.pay.parameters"), "{'type':'object','properties':{}}")
	}
}

func TestALargeSpecAsksForOnly(t *testing.T) {
	var paths strings.Builder
	for i := range 200 {
		fmt.Fprintf(&paths, "  /a%d: {get: {operationId: things/get%[1]d, tags: [t%d]}}\n", i, i/2)
	}
	f, spec := newFile(t, layouts["flow"]), openAPI3+"paths:\n"+paths.String()
	_, err := f.trySpec(t, importer.SpecRequest{}, spec)
	tooltest.Refused(t, err, "200 operations, too many for a model to choose among; name those that you need with --only")
	_, err = f.trySpec(t, importer.SpecRequest{Only: []string{"things/gte0"}}, spec)
	tooltest.Refused(t, err, `did you mean "things_get0"?`)
	const four = "things_get0:added things_get1:added things_get7:added things_get199:added"
	f.runSpec(t, importer.SpecRequest{Only: []string{"tag:t0", "GET /a7", "things/*199"}}, spec, four)
	f.runSpec(t, importer.SpecRequest{}, spec, strings.ReplaceAll(four, "added", "unchanged"))
}

func FuzzSpec(f *testing.F) {
	f.Add(hostileSpec)
	f.Add(payingWith("Pay", "amount"))
	f.Fuzz(func(t *testing.T, spec string) {
		target := newFile(t, top)
		if _, err := target.trySpec(t, importer.SpecRequest{}, spec); err != nil && strings.Contains(err.Error(), "no longer load") {
			t.Errorf("one operation spoilt the whole import: %v", err)
		}
		d, err := importer.Open(string(target))
		tooltest.Must(t, err)
		for _, name := range d.Variables("shop") {
			tooltest.Match(t, name, "SHOP_...")
		}
	})
}
