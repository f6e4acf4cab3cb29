package correspondence

import "testing"

// Two phones must agree on a rematch whatever releases they have, and a later release must find the copies that this one stored.
func TestWhatIsHashedFromAnIdentityNeverChanges(t *testing.T) {
	const identity = "k7mq2xw9fa"
	if rematch := (State{Identity: identity}).Rematch().Identity; rematch != "y7m9rjt98q" {
		t.Errorf("the rematch is %s", rematch)
	}
	if ids := IDs(identity); len(ids) < 16 || ids[0] != identity || ids[1] != "tdrspd655i" || ids[15] != "fvch5fn4hr" {
		t.Errorf("the copies are %v", ids)
	}
}
