package source

// Virtual is a page's picture of a board or a cauldron, named by its kind. It is always connected, and
// needs no state: the peg reader keeps its last reading, and the page draws its lights from the view.
type Virtual string

// Senses is part of Source.
func (v Virtual) Senses() Senses { return SensesOf(string(v)) }

// Status is part of Source.
func (v Virtual) Status() Status { return Status{Kind: string(v), Connected: true} }

// Light is part of Source.
func (Virtual) Light(string) {}
