// These tests kill the real binary, fill its disk and damage its files, and open what each release stored.
package storage_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/suite"
)

func TestMain(m *testing.M) { suite.Main(m) }
