package keyvalue

import (
	"bytes"
	"slices"
	"sync"
)

// Memory is a DB that lasts as long as the program, even if it is closed. Its zero value is empty.
type Memory struct {
	mu     sync.Mutex
	values map[string][]byte
	// keys are in order. added has the newer ones, which join them when the order is next needed.
	keys, added []string
}

var _ DB = (*Memory)(nil)

// Get returns the value of each key, which is nil if there is no such row.
func (m *Memory) Get(keys ...string) ([][]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	values := make([][]byte, len(keys))
	for i, key := range keys {
		values[i] = bytes.Clone(m.values[key])
	}
	return values, nil
}

// Scan returns up to limit rows of a range. A negative limit is none.
func (m *Memory) Scan(within Range, order Order, limit int) (rows []Row, _ error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	from, to := m.find(within)
	inOrder := slices.All[[]string]
	if order == Descending {
		inOrder = slices.Backward
	}
	for _, key := range inOrder(m.keys[from:to]) {
		if len(rows) == limit {
			break
		}
		rows = append(rows, Row{key, bytes.Clone(m.values[key])})
	}
	return rows, nil
}

// Write makes a batch's changes.
func (m *Memory) Write(batch Batch) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.values == nil {
		m.values = map[string][]byte{}
	}
	for _, within := range batch.Clear {
		m.clear(within)
	}
	for _, row := range batch.Rows {
		switch exists := m.values[row.Key] != nil; {
		case row.Value != nil:
			if m.values[row.Key] = bytes.Clone(row.Value); !exists {
				m.added = append(m.added, row.Key)
			}
		case exists:
			m.clear(Range{row.Key, row.Key + "\x00"})
		}
	}
	return nil
}

// Close does nothing.
func (m *Memory) Close() error { return nil }

func (m *Memory) clear(within Range) {
	from, to := m.find(within)
	for _, key := range m.keys[from:to] {
		delete(m.values, key)
	}
	m.keys = slices.Delete(m.keys, from, to)
}

// find returns where a range is in keys, once they are all there.
func (m *Memory) find(within Range) (from, to int) {
	m.mergeAdded()
	from, _ = slices.BinarySearch(m.keys, within.From)
	to, _ = slices.BinarySearch(m.keys, within.To)
	return from, max(from, to)
}

// mergeAdded works from the end, so that each older key is moved once at most.
func (m *Memory) mergeAdded() {
	slices.Sort(m.added)
	unmoved := len(m.keys)
	m.keys = append(m.keys, m.added...)
	for before, key := range slices.Backward(m.added) {
		at, _ := slices.BinarySearch(m.keys[:unmoved], key)
		copy(m.keys[at+before+1:], m.keys[at:unmoved])
		m.keys[at+before], unmoved = key, at
	}
	m.added = nil
}
