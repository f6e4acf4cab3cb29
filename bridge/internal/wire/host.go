package wire

// Device is all that the bridge does to a board or a cauldron, whatever carries it. No call may block.
type Device interface {
	// Ack tells the device that an event is on disk.
	Ack(event Event)
	// Light sets what each hole shows.
	Light(lights string)
	// Probe asks for the raw readings, once.
	Probe()
	// Calibrate gives a cauldron a well's levels to keep. The next probe shows whether it has.
	Calibrate(levels Levels)
}

// Host hears from one port. Its calls come one at a time.
type Host interface {
	// Hello comes at each connection and each reset of the device, and may be repeated.
	Hello(hello Hello, device Device)
	// Hear gets every other message, from Hello until Gone.
	Hear(message Message)
	// Gone says that no device is answering, and what to do about it.
	Gone(advice string)
}

// Starting is the advice while a port that has just been opened may yet answer.
const Starting = "Waiting for the device to start."

// CableOut begins the advice for as long as a port that was open is not there.
const CableOut = "The cable is out. Plug it in again. Nothing has been lost."
