package plane

import "math"

// LeastSquares gathers linear equations in a few unknowns, and finds the values that suit them best.
type LeastSquares struct {
	unknowns int
	// sums is the lower half of the normal equations, row by row. Their right-hand side is one more row.
	sums []float64
}

// NewLeastSquares starts with no equations.
func NewLeastSquares(unknowns int) *LeastSquares {
	return &LeastSquares{unknowns, make([]float64, (unknowns+1)*unknowns)}
}

// Add says that the unknowns, each times its factor, should add up to total.
func (s *LeastSquares) Add(factors []float64, total, weight float64) {
	n := s.unknowns
	for i, factor := range factors {
		factor *= weight
		row := s.sums[i*n : i*n+i+1]
		for j, other := range factors[:len(row)] {
			row[j] += factor * other
		}
		s.sums[n*n+i] += factor * total
	}
}

// Damp says that every unknown should be near 0, which settles those that the equations leave free.
func (s *LeastSquares) Damp(weight float64) {
	for i := range s.unknowns {
		s.sums[i*s.unknowns+i] += weight
	}
}

// Solve uses Cholesky's method. It reports false if the equations do not settle every unknown.
func (s *LeastSquares) Solve() ([]float64, bool) {
	n := s.unknowns
	lower := make([]float64, len(s.sums))
	for i := range n + 1 {
		for j := range min(i+1, n) {
			rest := s.sums[i*n+j]
			for k := range j {
				rest -= lower[i*n+k] * lower[j*n+k]
			}
			switch {
			case i != j:
				lower[i*n+j] = rest / lower[j*n+j]
			case rest > 1e-11*s.sums[i*n+j]:
				lower[i*n+j] = math.Sqrt(rest)
			default:
				return nil, false
			}
		}
	}
	values := lower[n*n:]
	for i := n - 1; i >= 0; i-- {
		for k := i + 1; k < n; k++ {
			values[i] -= lower[k*n+i] * values[k]
		}
		values[i] /= lower[i*n+i]
	}
	return values, true
}
