// These tests use the API, and the pages as HTML, with the server in the tests' own process.
// Those that restart it also run on the real binary, unless -short is given.
package api_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/suite"
)

func TestMain(m *testing.M) { suite.Main(m) }
