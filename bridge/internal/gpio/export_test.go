package gpio

var DefaultPins = defaultPins
