package bridge

import (
	"runtime"
	"slices"
	"sync"
	"weak"
)

// loaded is the games that are in memory. A table stays while anything has it: a caller, a watcher, a
// device, or a timer or goroutine of its own. So it is forgotten only when nobody could tell, and a
// game never has two.
type loaded struct {
	lock   sync.Mutex
	tables map[string]weak.Pointer[Table]
	// recent holds on to those last asked for, the latest first, so that a request seldom replays its game.
	recent []*Table
	// making has a channel for each table that is being made, which is closed when that is over.
	making map[string]chan struct{}
}

// Memory is reckoned in moves, of a kilobyte or two each.
const (
	recentWeight = 40_000
	// emptyWeight keeps the recent tables to a hundred.
	emptyWeight = 400
	// longestImport is what the longest record weighs, since the engine keeps most of it as text.
	longestImport = 15_000
)

func (t *Table) weight() int {
	now := t.now.Load()
	return emptyWeight + now.entries + min(max(now.game.Moves()-now.entries, 0), longestImport)
}

// table gives a game's table, and builds it if there is none. Callers for one game take turns, or else a
// slow one could finish with a table from before another's moves. Other games are not held up.
func (l *loaded) table(id string, build func() (*Table, error)) (*Table, error) {
	l.lock.Lock()
	defer l.lock.Unlock()
	for l.making[id] != nil {
		made := l.making[id]
		l.unlocked(func() { <-made })
	}
	table := l.tables[id].Value()
	if table == nil {
		made := make(chan struct{})
		l.making[id] = made
		defer close(made)
		defer delete(l.making, id)
		var err error
		if l.unlocked(func() { table, err = build() }); err != nil {
			return nil, err
		}
		l.keep(table)
	}
	l.holdOnTo(table)
	return table, nil
}

func (l *loaded) keep(table *Table) {
	id, kept := table.id, weak.Make(table)
	l.tables[id] = kept
	// Not a sweep of the map, since looking at a weak pointer during a collection keeps its table alive.
	// The way back is weak too, or a bridge that has been closed would be kept by its own tables.
	runtime.AddCleanup(table, func(owner weak.Pointer[loaded]) {
		if l := owner.Value(); l != nil {
			l.lock.Lock()
			defer l.lock.Unlock()
			if l.tables[id] == kept {
				delete(l.tables, id)
			}
		}
	}, weak.Make(l))
	table.locked(table.resume)
}

func (l *loaded) unlocked(do func()) {
	l.lock.Unlock()
	defer l.lock.Lock()
	do()
}

func (l *loaded) holdOnTo(table *Table) {
	l.recent = slices.Insert(slices.DeleteFunc(l.recent, func(other *Table) bool { return other == table }), 0, table)
	weight := 0
	l.recent = slices.DeleteFunc(l.recent, func(other *Table) bool {
		// One that is too heavy by itself still stays until another is asked for, and pushes out no others.
		if weight+other.weight() > recentWeight {
			return other != table
		}
		weight += other.weight()
		return false
	})
}

func (l *loaded) halt() {
	l.lock.Lock()
	defer l.lock.Unlock()
	for _, kept := range l.tables {
		if table := kept.Value(); table != nil {
			table.locked(table.halt)
		}
	}
}
