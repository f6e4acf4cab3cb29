package newgame

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
)

// wayToPlay is one answer to "What will you play with?". Its value is that of the field "table".
type wayToPlay struct{ value, title, description string }

var waysWithPegs = []wayToPlay{
	{"plain", "Our own board, or just phones", "You tap each move on a phone. If you have a board, the phone tells you which pegs to put in and take out."},
	{"hardware", "The wired board", "This is a board with sensors, connected to Pegwarden. You move real pegs, and it notices each move by itself."},
	{"virtual", "On-screen board", "This is for trying out how the wired board works. You tap holes to put in and take out every peg yourself."},
}

// cameraOverBoard takes the wired board's place among those.
var cameraOverBoard = wayToPlay{"hardware", "The camera", "You move counters on the board that the camera is watching, and it notices each move by itself."}

var (
	ordinaryDice = wayToPlay{"plain", "Ordinary dice", "You roll your own dice, and then tap what they show or take a photo of them."}
	onScreenDice = wayToPlay{"virtual", "On-screen dice", "You need no dice. You tap a button, and Pegwarden rolls for you."}

	cauldron          = wayToPlay{"hardware", "The cauldron", "This is a dice shaker with sensors, connected to Pegwarden. You shake it, and it reads the dice by itself."}
	camera            = wayToPlay{"hardware", "The camera", "You roll your own dice where the camera can see them, and it reads them by itself."}
	cameraOverTray    = wayToPlay{"hardware", "The camera", "You roll your own dice in the tray of the printed board that the camera is watching, and it reads them by itself."}
	cauldronAndCamera = wayToPlay{"hardware", "The cauldron and the camera", "You shake the dice cauldron, or roll your own dice where the camera can see them. Either one reads the dice by itself."}
)

func isCamera(device bridge.Device) bool { return device.Kind == ui.CameraKind }

func isCauldron(device bridge.Device) bool { return device.Kind == "cauldron" }

func isWatchingBoard(device bridge.Device) bool { return ui.WatchesBoard(device) && device.Connected }

// isWiredBoard is true of one that a game would take before a camera.
func isWiredBoard(device bridge.Device) bool {
	return device.Kind == "board" && device.Watches == "" && device.Connected
}

// waysToPlay returns what a game can be played with, given the devices that are known.
func waysToPlay(info engine.Info, devices []bridge.Device) []wayToPlay {
	reader := cauldron
	switch {
	case info.PegBoard && slices.ContainsFunc(devices, ui.WatchesBoard) && !slices.ContainsFunc(devices, isWiredBoard):
		return []wayToPlay{waysWithPegs[0], cameraOverBoard, waysWithPegs[2]}
	case info.PegBoard:
		return waysWithPegs
	case !slices.ContainsFunc(devices, isCamera):
		if slices.ContainsFunc(devices, isWatchingBoard) && !slices.ContainsFunc(devices, isCauldron) {
			reader = cameraOverTray
		}
	case slices.ContainsFunc(devices, isCauldron):
		reader = cauldronAndCamera
	default:
		reader = camera
	}
	return []wayToPlay{ordinaryDice, reader, onScreenDice}
}

// likeliestWay returns the value that the form starts with: "hardware" if a port is open, or a camera is watching what the game uses.
func likeliestWay(info engine.Info, hardware bridge.Hardware) string {
	if slices.ContainsFunc(hardware.Ports, func(port bridge.Port) bool { return port.OpenedBy != "" }) ||
		info.PegBoard && slices.ContainsFunc(hardware.Devices, isWatchingBoard) ||
		info.Cauldron && slices.ContainsFunc(hardware.Devices, func(device bridge.Device) bool { return isCamera(device) && device.Connected }) {
		return "hardware"
	}
	return "plain"
}

// ownCamera is the value of the pocket app's way with a camera. Its game is given the camera once that has been aimed.
const ownCamera = "camera"

// waysOnOnePhone is waysToPlay for the pocket app.
func waysOnOnePhone(info engine.Info) []wayToPlay {
	if info.PegBoard {
		return []wayToPlay{
			{"plain", "Just this phone, or our own board", "You tap each move. If you have a board, the phone tells you which pegs to put in and take out."},
			{ownCamera, "The camera", "You prop this phone over a printed board and move counters on that. It notices each move by itself."},
		}
	}
	return []wayToPlay{ordinaryDice, {ownCamera, "The camera", "You prop this phone over a bowl and throw your dice into that. It reads them by itself."}, onScreenDice}
}
