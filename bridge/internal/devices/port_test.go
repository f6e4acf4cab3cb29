package devices

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/pegwarden/pegwarden/bridge/internal/wire"
)

func TestPlayersKeepTheFirstCauseAndNeverHearAPortsAdviceForTheBuilder(t *testing.T) {
	const quiet, forBuilder = "It has gone quiet.", "Check the name after --serial."
	for _, test := range []struct{ before, ofPort, want string }{
		{"", quiet, quiet},
		{"", wire.CableOut, wire.CableOut},
		{quiet, forBuilder, quiet},
		{quiet, wire.Starting, quiet},
		{quiet, wire.CableOut, wire.CableOut},
		{quiet, replacedOnPort, replacedOnPort},
		{wire.CableOut, wire.CableOut + " " + forBuilder, wire.CableOut},
		{wire.CableOut, wire.Starting, wire.Starting},
		{wire.CableOut, forBuilder, notAnswering},
		{wire.CableOut, portClosed, portClosed},
		{wire.Starting, wire.Starting, wire.Starting},
		{wire.Starting, forBuilder, notAnswering},
		{notAnswering, wire.Starting, notAnswering},
	} {
		if got := adviceForPlayers(test.before, test.ofPort); got != test.want {
			t.Errorf("%q and then %q gives %q, want %q", test.before, test.ofPort, got, test.want)
		}
	}
}

func TestAPortThatIsClosedOnThePageIsNotBlamedOnItsCable(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t)
		synctest.Wait()
		b.Ports.USB = func() []string { return []string{"usb"} }
		b.Ports.Keep = func(ctx context.Context, _ string, host wire.Host) {
			host.Hello(wire.Hello{Kind: wire.Board, Serial: "B1"}, fakeDevice{})
			<-ctx.Done()
			host.Gone(wire.CableOut)
		}
		for _, use := range []bool{true, false} {
			must(t, b.UsePort("usb", use))
			synctest.Wait()
		}
		if advice := b.placementOf("B1").device.Status().Advice; advice != portClosed {
			t.Errorf("the players are told %q", advice)
		}
	})
}
