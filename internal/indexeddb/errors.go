// Package indexeddb is a keyvalue.DB in a browser's IndexedDB, which one program at a time may use. Its calls wait for the
// browser, so they must not be made from within a js.Func.
package indexeddb

import "errors"

// Every error of this package is for a player to read, after the word "because".
var (
	// ErrFull lasts only until there is room.
	ErrFull = errors.New("this phone's storage is full. Make room, for example by deleting some videos or apps, and then try again")
	// ErrWiped means that the rows were deleted while the database was open.
	ErrWiped = errors.New("the browser has deleted everything that Pegwarden had stored on this phone. Load this page again to start afresh")
	// ErrTakenOver means that another program has opened the database, so that what this one remembers of it may be out of date.
	ErrTakenOver = errors.New("Pegwarden has been started again on this phone, and this page is out of date. Load it again to carry on")
	// ErrLaterVersion means that the database is in a later format than the one that was asked for.
	ErrLaterVersion = errors.New("a later version of Pegwarden has stored the games on this phone. They are safe. " +
		"Connect to the internet, and then close Pegwarden and open it again to get that version")
	// ErrForbidden means that the browser has no IndexedDB for this site.
	ErrForbidden = errors.New("this browser does not let Pegwarden store anything. Open it in a window that is not private, and allow this site to keep data")
)
