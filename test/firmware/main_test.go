// These tests run the firmware's images in an emulator, by themselves and with the real binary on their serial ports.
package firmware_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/suite"
)

func TestMain(m *testing.M) { suite.MainUnlessShort(m) }
