package api

import (
	"regexp"
	"slices"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/web"
)

// The tests of the real binary hold each request and answer to the same file.
func TestTheOpenAPIFileDescribesExactlyTheRoutes(t *testing.T) {
	document, err := openapi3.NewLoader().LoadFromData(openAPIFile)
	if err == nil {
		err = document.Validate(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	var described, served []string
	for path, item := range document.Paths.Map() {
		for method := range item.Operations() {
			described = append(described, method+" "+regexp.MustCompile(`\{(\w+)\}`).ReplaceAllString(path, ":$1"))
		}
	}
	router := echo.New()
	Route(router, &web.Site{})
	for _, route := range router.Routes() {
		served = append(served, route.Method+" "+route.Path)
	}
	slices.Sort(described)
	slices.Sort(served)
	if !slices.Equal(described, served) {
		t.Errorf("described: %q\nserved: %q", described, served)
	}
}
