// Package ui is the components that screens and games share, and the Kit that each game must provide.
//
// Every page loads ui.css, which imports a file for each component, and ui.js.
//
// Templates are given a seat's view, never a state. The script adds behaviour through attributes:
//
//	data-live          on a form: send it without leaving the page
//	data-send="a=1"    on anything in a form: a tap sends the form with these fields
//	data-edits         around fields in a form: a change sends the form, with the field "edit"
//	data-reset         on a form: put its fields back once such a tap has gone through
//	data-pick="a/b"    a tap makes this the half-made choice, which lives only on the phone
//	data-when="a"      shown while the choice is "a", or begins "a/"; its parent then has data-showing
//	data-repeats       on or around controls: quick taps in one place all count, until one sends a form; on a form, even then
//	data-slider        on anything in a form: sliding its first child across it sends the form
//	data-taps="#a"     on anything: a tap is one on that element
//	data-pad="key"     around a dice pad: taps are kept on the phone until there are enough, or the key changes
//	data-photo="1600"  on a file input: the picture is shrunk to this many pixels, and sent at once
//
// A game whose own script imports scripts/map.js, scripts/pan.js and scripts/count.js has these too:
//
//	data-grid="24 18"  on an SVG map in a form: the size of its squares, and its number of rows
//	data-squares="go"  on a shape in that map: a tap on the square e5 sends the move "go e5"
//	data-pan           on an SVG map: its first group can be dragged and pinched
//	data-magnify="2"   on a button: a tap scales that map, about the data-centre="x y" that is shown
//	data-step="-1"     on a button: a tap steps the number field beside it
package ui
