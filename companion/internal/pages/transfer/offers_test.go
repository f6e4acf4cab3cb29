package transfer

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

func TestAnOfferLastsTenMinutes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		open := &offers{byCode: map[string]offer{}}
		code, err := open.add("game", "old")
		expect.NoError(t, err)
		time.Sleep(10 * time.Minute)
		_, err = open.find(code)
		expect.NoError(t, err)
		time.Sleep(time.Second)
		_, unfound := open.find(code)
		refused := open.accept(code, "new", func(offer) error { return nil })
		if !errors.Is(unfound, errNoOffer) || !errors.Is(refused, errNoOffer) {
			t.Errorf("afterwards, finding it gave %v, and accepting it %v", unfound, refused)
		}
	})
}
