package indexeddb

import "syscall/js"

// IsFull reports whether the last write that needed room found none. Estimate may not show that, as some browsers make up the quota.
func (db *DB) IsFull() bool {
	db.mu.Lock()
	defer db.mu.Unlock()
	return db.full
}

// IsPersistent reports whether the browser has promised never to delete this site's storage to make room.
func IsPersistent() bool {
	promised, ok := askStorage("persisted")
	return ok && promised.Truthy()
}

// Estimate returns how many bytes this site has stored, and how many it may. Both are 0 if the browser does not say.
func Estimate() (used, quota int64) {
	estimate, ok := askStorage("estimate")
	if !ok || estimate.Get("usage").Type() != js.TypeNumber || estimate.Get("quota").Type() != js.TypeNumber {
		return 0, 0
	}
	return int64(estimate.Get("usage").Float()), int64(estimate.Get("quota").Float())
}

// askStorage calls a method of navigator.storage, which older browsers lack.
func askStorage(method string) (answer js.Value, ok bool) {
	storage := js.Global().Get("navigator").Get("storage")
	if !storage.Truthy() || !storage.Get(method).Truthy() {
		return js.Undefined(), false
	}
	answer, err := await(storage.Call(method))
	return answer, err == nil
}
