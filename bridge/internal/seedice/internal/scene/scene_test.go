package scene

import (
	"reflect"
	"testing"
)

func TestANumberAlwaysGivesOneSceneWhoseLabelsAgreeWithItsPips(t *testing.T) {
	if testing.Short() {
		t.Skip("this test draws whole scenes, which only training uses")
	}
	readable := 0
	for number := range uint64(6) {
		drawn, err := Draw(number, nil)
		if again, _ := Draw(number, nil); err != nil || !reflect.DeepEqual(drawn, again) {
			t.Fatalf("scene %d differs when it is drawn again, or fails: %v", number, err)
		}
		for _, die := range drawn.Dice {
			onTop := 0
			for _, pip := range die.Pips {
				if pip.OnTop {
					onTop++
				}
			}
			if die.Readable {
				if readable++; onTop != die.Face {
					t.Errorf("in scene %d, a %d shows %d pips", number, die.Face, onTop)
				}
			}
		}
	}
	if readable < 10 {
		t.Errorf("only %d dice can be read", readable)
	}
}
