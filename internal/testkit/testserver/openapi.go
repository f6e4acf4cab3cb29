package testserver

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/legacy"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// openAPI is the description with every object closed, so that a field which it does not mention fails a test.
var openAPI = sync.OnceValues(func() (routers.Router, error) {
	description, err := openapi3.NewLoader().LoadFromFile(toolbox.Path("companion/internal/api/openapi.yaml"))
	if err != nil {
		return nil, err
	}
	for _, path := range description.Paths.Map() {
		for _, operation := range path.Operations() {
			for _, response := range operation.Responses.Map() {
				closeObjects(response.Value.Content)
			}
			if operation.RequestBody != nil {
				closeObjects(operation.RequestBody.Value.Content)
			}
		}
	}
	return legacy.NewRouter(description)
})

func closeObjects(content openapi3.Content) {
	var visit func(*openapi3.SchemaRef)
	visit = func(ref *openapi3.SchemaRef) {
		if ref == nil {
			return
		}
		schema := ref.Value
		if len(schema.Properties) > 0 {
			schema.AdditionalProperties.Has = new(false)
		}
		for _, property := range schema.Properties {
			visit(property)
		}
		for _, inner := range append([]*openapi3.SchemaRef{schema.Items, schema.AdditionalProperties.Schema}, schema.OneOf...) {
			visit(inner)
		}
	}
	for _, media := range content {
		visit(media.Schema)
	}
}

// conformsToOpenAPI checks an answer, and the request too if it succeeded.
func conformsToOpenAPI(request *http.Request, body string, answer Reply) {
	answer.Helper()
	router, err := openAPI()
	expect.NoError(answer, err)
	route, parameters, err := router.FindRoute(request)
	if err != nil {
		if strings.HasPrefix(request.URL.Path, "/api/") && answer.Status != http.StatusNotFound && answer.Status != http.StatusMethodNotAllowed {
			answer.Fatalf("%s %s is not in the OpenAPI file", request.Method, request.URL.Path)
		}
		return
	}
	request.Body = io.NopCloser(strings.NewReader(body))
	asked := &openapi3filter.RequestValidationInput{
		Request: request, PathParams: parameters, Route: route,
		Options: &openapi3filter.Options{AuthenticationFunc: openapi3filter.NoopAuthenticationFunc},
	}
	if answer.Status < 300 {
		expect.NoError(answer, openapi3filter.ValidateRequest(context.Background(), asked))
	}
	expect.NoError(answer, openapi3filter.ValidateResponse(context.Background(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: asked, Status: answer.Status, Header: answer.Header, Body: io.NopCloser(bytes.NewReader(answer.Body)),
	}))
}
