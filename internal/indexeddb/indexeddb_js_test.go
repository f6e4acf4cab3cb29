package indexeddb

import (
	cryptorand "crypto/rand"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"syscall/js"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/internal/keyvalue"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/wasmtest/inpage"
)

// program opens the test's database as a program of its own would, sharing nothing with the others.
func program(t *testing.T, version int) *DB {
	t.Helper()
	db, err := take(t.Name(), version)
	expect.NoError(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func put(db *DB, key, value string) error {
	return db.Write(keyvalue.Batch{Rows: []keyvalue.Row{{Key: key, Value: []byte(value)}}})
}

func expectValue(t *testing.T, db *DB, key, want string) {
	t.Helper()
	if values, err := db.Get(key); err != nil || string(values[0]) != want {
		t.Errorf("%q has %.20q, and not %q: %v", key, values, want, err)
	}
}

func expectError(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("the error is %q, and not %q", err, want)
	}
}

// replace changes a property of a JavaScript object until the test ends.
func replace(t *testing.T, object js.Value, name string, value any) {
	define := func(value any) {
		js.Global().Get("Object").Call("defineProperty", object, name, map[string]any{"value": value, "configurable": true})
	}
	was := object.Get(name)
	define(value)
	t.Cleanup(func() { define(was) })
}

// This test is the first, as SetQuota needs.
func TestAFullDiskRefusesAWriteUntilThereIsRoom(t *testing.T) {
	const quota = 1 << 20
	inpage.SetQuota(t, quota)
	db, noise := program(t, 1), make([]byte, 2*quota)
	_, _ = cryptorand.Read(noise)
	expect.NoError(t, put(db, "move", "first"))
	expect.NoError(t, put(db, "old", string(noise[:quota/8])))
	large := keyvalue.Batch{Rows: []keyvalue.Row{{Key: "move", Value: []byte("second")}, {Key: "picture", Value: noise}}}
	expectError(t, db.Write(large), ErrFull)
	expectValue(t, db, "move", "first")
	if used, allowed := Estimate(); used == 0 || allowed == 0 || !db.IsFull() {
		t.Errorf("it has used %d bytes of %d, and is full: %v", used, allowed, db.IsFull())
	}

	inpage.SetQuota(t, 1)
	expectError(t, db.Write(large), ErrFull)
	expectError(t, put(db, "move", "small"), ErrFull)
	expect.NoError(t, db.Write(keyvalue.Batch{Clear: []keyvalue.Range{keyvalue.Prefixed("old")}}))
	expect.NoError(t, db.Close())
	db = program(t, 1)
	expectValue(t, db, "move", "first")
	expectValue(t, db, "old", "")
	expectError(t, db.Write(large), ErrFull)

	inpage.SetQuota(t, 1<<30)
	expect.NoError(t, db.Write(large))
	if expectValue(t, db, "move", "second"); db.IsFull() {
		t.Error("it is still said to be full")
	}
}

func TestItAnswersAsMemoryDoes(t *testing.T) {
	defer func(was int) { rowsAtOnce = was }(rowsAtOnce)
	rowsAtOnce = 3
	random := rand.New(rand.NewPCG(1, 2))
	key := func() string { return []string{" ", "a", "a/", "b", "~"}[random.IntN(5)] + fmt.Sprint(random.IntN(4)) }
	ours, theirs := program(t, 1), new(keyvalue.Memory)
	for step := range 40 {
		var batch keyvalue.Batch
		if step%8 == 7 {
			batch.Clear = []keyvalue.Range{{From: key(), To: key()}}
		}
		for range 3 {
			batch.Rows = append(batch.Rows, keyvalue.Row{Key: key(), Value: [][]byte{nil, {}, {0, 255, byte(step)}, {byte(step)}}[random.IntN(4)]})
		}
		keys, within, limit := []string{key(), key()}, keyvalue.Range{From: min(key(), key()), To: max(key(), key())}, random.IntN(7)-1
		answers := func(db keyvalue.DB) (all []any) {
			expect.NoError(t, db.Write(batch))
			for _, order := range []keyvalue.Order{keyvalue.Ascending, keyvalue.Descending} {
				rows, err := db.Scan(within, order, limit)
				all = append(all, append([]keyvalue.Row{}, rows...), err)
			}
			values, err := db.Get(keys...)
			return append(all, values, err)
		}
		if got, want := answers(ours), answers(theirs); !reflect.DeepEqual(got, want) {
			t.Fatalf("at step %d, %q up to %d gave\n%v, and not\n%v", step, within, limit, got, want)
		}
	}
}

func TestAWriteIsStrictlyDurable(t *testing.T) {
	db := program(t, 1)
	var durabilities []string
	begin := db.connection.Get("transaction")
	spy := js.FuncOf(func(connection js.Value, args []js.Value) any {
		transaction := begin.Call("call", connection, args[0], args[1], args[2])
		durabilities = append(durabilities, transaction.Get("durability").String())
		return transaction
	})
	defer spy.Release()
	replace(t, db.connection, "transaction", spy)
	expect.NoError(t, put(db, "move", "first"))
	if !reflect.DeepEqual(durabilities, []string{"strict"}) {
		t.Errorf("its transactions were %q", durabilities)
	}
}

func TestAProgramsOwnCallersShareADatabase(t *testing.T) {
	first, err := Open(t.Name(), 1)
	expect.NoError(t, err)
	second, err := Open(t.Name(), 1)
	expect.NoError(t, err)
	expect.NoError(t, errors.Join(put(first, "move", "first"), first.Close(), put(second, "move", "second"), second.Close()))
	expectError(t, put(second, "move", "third"), errClosed)
	third, err := Open(t.Name(), 1)
	expect.NoError(t, err)
	expectValue(t, third, "move", "second")
	expect.NoError(t, third.Close())
}

func setPatience(t *testing.T, to time.Duration) {
	was := patience
	patience = to
	t.Cleanup(func() { patience = was })
}

func TestASecondProgramWaitsForTheFirst(t *testing.T) {
	setPatience(t, time.Hour)
	old, next := program(t, 1), make(chan *DB, 1)
	go func() {
		db, _ := take(t.Name(), 1)
		next <- db
	}()
	for waiting := 0; waiting == 0; {
		locks, err := await(js.Global().Get("navigator").Get("locks").Call("query"))
		expect.NoError(t, err)
		if waiting = locks.Get("pending").Length(); len(next) > 0 {
			t.Fatal("the second did not wait")
		}
	}
	expect.NoError(t, errors.Join(put(old, "move", "old"), old.Close()))
	db := <-next
	expectValue(t, db, "move", "old")
	expect.NoError(t, errors.Join(put(db, "move", "new"), db.Close()))
}

func TestAProgramThatWillNotLetGoLosesTheDatabase(t *testing.T) {
	old := program(t, 1)
	expect.NoError(t, put(old, "move", "first"))
	setPatience(t, 0)
	db := program(t, 1)
	expectError(t, put(old, "move", "forked"), ErrTakenOver)
	expectError(t, old.Lost(), ErrTakenOver)
	expectValue(t, db, "move", "first")
	expect.NoError(t, put(db, "move", "second"))
}

func TestWithNoLocksAStaleWriterStillFails(t *testing.T) {
	replace(t, js.Global().Get("navigator"), "locks", nil)
	stale, db := program(t, 1), program(t, 1)
	expect.NoError(t, put(db, "move", "first"))
	expectError(t, put(stale, "move", "forked"), ErrTakenOver)
	expectValue(t, db, "move", "first")
}

func TestALostConnectionIsMadeAgain(t *testing.T) {
	db := program(t, 1)
	expect.NoError(t, put(db, "move", "first"))
	db.connection.Call("close")
	expect.NoError(t, put(db, "move", "second"))
	db.connection.Call("close")
	expectValue(t, db, "move", "second")
	expect.NoError(t, db.Lost())
}

func TestAWipedDatabaseTakesNoMoreWrites(t *testing.T) {
	db := program(t, 1)
	expect.NoError(t, put(db, "move", "first"))
	inpage.Wipe(t)
	expectError(t, put(db, "move", "second"), ErrWiped)
	expectError(t, db.Lost(), ErrWiped)
	expectValue(t, program(t, 1), "move", "")
}

func TestALaterVersionsDatabaseIsLeftAlone(t *testing.T) {
	replace(t, js.Global().Get("navigator"), "locks", nil)
	old := program(t, 1)
	expect.NoError(t, put(old, "move", "first"))
	later := program(t, 2)
	expectError(t, put(old, "move", "second"), ErrLaterVersion)
	_, err := take(t.Name(), 1)
	expectError(t, err, ErrLaterVersion)
	expectValue(t, later, "move", "first")
}

func TestABrowserWithNoStorageSaysSo(t *testing.T) {
	replace(t, js.Global(), "indexedDB", nil)
	replace(t, js.Global().Get("navigator"), "storage", nil)
	_, err := Open(t.Name(), 1)
	expectError(t, err, ErrForbidden)
	if used, quota := Estimate(); IsPersistent() || used != 0 || quota != 0 {
		t.Errorf("it has used %d bytes of %d", used, quota)
	}
}
