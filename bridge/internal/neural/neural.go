// Package neural runs small convolutional networks in pure Go.
//
// A network's file is its layers, one after another, all little-endian. A layer is six int32s (kernel,
// stride, padding, inputs, outputs, and 1 if negative results become 0), then its float32 weights by
// row, column, input and output, and then a float32 bias for each output.
package neural

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
)

// lanes is how many outputs are summed at once. That many sums fit in a processor's registers.
const lanes = 8

// Network is a chain of convolutions. One whose kernel covers its whole input is a fully connected layer.
type Network []layer

type layer struct {
	kernel, stride, padding, inputs, outputs int
	rectified                                bool
	// weights has a block for each group of outputs, and in that a row for each input under the kernel.
	weights [][][lanes]float32
	biases  [][lanes]float32
}

// Parse reads a network's file.
func Parse(file []byte) (network Network, err error) {
	for reader := bytes.NewReader(file); reader.Len() > 0; {
		var header [6]int32
		if err := binary.Read(reader, binary.LittleEndian, &header); err != nil {
			return nil, fmt.Errorf("layer %d has no header: %w", len(network)+1, err)
		}
		l := layer{kernel: int(header[0]), stride: int(header[1]), padding: int(header[2]), inputs: int(header[3]), outputs: int(header[4]), rectified: header[5] == 1}
		rows := l.kernel * l.kernel * l.inputs
		numbers := make([]float32, (rows+1)*l.outputs)
		if err := binary.Read(reader, binary.LittleEndian, numbers); err != nil {
			return nil, fmt.Errorf("layer %d lacks weights: %w", len(network)+1, err)
		}
		for first := 0; first < l.outputs; first += lanes {
			block := make([][lanes]float32, rows+1)
			for row := range block {
				copy(block[row][:], numbers[row*l.outputs+first:(row+1)*l.outputs])
			}
			l.weights, l.biases = append(l.weights, block[:rows]), append(l.biases, block[rows])
		}
		network = append(network, l)
	}
	return network, nil
}

// Workspace holds the buffers of one run at a time. Its zero value is ready.
type Workspace struct {
	results [2][]float32
	// terms has the values of a layer's input that are not zero, pixel by pixel, and starts says where each pixel's begin.
	terms, window []term
	starts        []int
}

type term struct {
	row   uint32
	value float32
}

// Run feeds a square of pixels, row by row with their channels together, through a network.
// The result is laid out likewise, and is good until the workspace is next used.
func (w *Workspace) Run(network Network, input []float32, side int) []float32 {
	for i := range network {
		l := &network[i]
		w.listTerms(input, l.inputs)
		outSide := (side+2*l.padding-l.kernel)/l.stride + 1
		output := slices.Grow(w.results[i%2][:0], outSide*outSide*l.outputs)[:outSide*outSide*l.outputs]
		for pixel := range outSide * outSide {
			w.gather(l, side, pixel%outSide*l.stride-l.padding, pixel/outSide*l.stride-l.padding)
			for block, weights := range l.weights {
				sums := sum(w.window, weights, &l.biases[block])
				copy(output[pixel*l.outputs+block*lanes:(pixel+1)*l.outputs], sums[:])
			}
		}
		if l.rectified {
			for i, value := range output {
				output[i] = max(value, 0)
			}
		}
		w.results[i%2], input, side = output, output, outSide
	}
	return input
}

// listTerms leaves out the zeros, which are over half of a rectified layer's results.
func (w *Workspace) listTerms(input []float32, channels int) {
	terms, count := slices.Grow(w.terms[:0], len(input))[:len(input)], 0
	w.starts = w.starts[:0]
	for first := 0; first < len(input); first += channels {
		w.starts = append(w.starts, count)
		for channel, value := range input[first : first+channels] {
			if terms[count] = (term{uint32(first + channel), value}); value != 0 {
				count++
			}
		}
	}
	w.terms, w.starts = terms, append(w.starts, count)
}

// gather lists the terms under the kernel when its corner is at a pixel, each with its row of weights.
func (w *Workspace) gather(l *layer, side, left, top int) {
	window := w.window[:0]
	for y := max(top, 0); y < min(top+l.kernel, side); y++ {
		shift := uint32(((y-top)*l.kernel - (y*side + left)) * l.inputs)
		for _, t := range w.terms[w.starts[y*side+max(left, 0)]:w.starts[y*side+min(left+l.kernel, side)]] {
			window = append(window, term{t.row + shift, t.value})
		}
	}
	w.window = window
}

func sum(terms []term, weights [][lanes]float32, biases *[lanes]float32) [lanes]float32 {
	a, b, c, d, e, f, g, h := biases[0], biases[1], biases[2], biases[3], biases[4], biases[5], biases[6], biases[7]
	for _, t := range terms {
		row := &weights[t.row]
		a, b, c, d = a+row[0]*t.value, b+row[1]*t.value, c+row[2]*t.value, d+row[3]*t.value
		e, f, g, h = e+row[4]*t.value, f+row[5]*t.value, g+row[6]*t.value, h+row[7]*t.value
	}
	return [lanes]float32{a, b, c, d, e, f, g, h}
}
