package pocket

import (
	"net/http"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/pages/thisphone"
	"github.com/pegwarden/pegwarden/internal/collection"
	"github.com/pegwarden/pegwarden/internal/indexeddb"
)

// Open returns the whole app, over the IndexedDB database with a name. Its error is a sentence for the player.
// It takes the database from any other program that has it, so only the active service worker may call it.
func Open(name string, config Config) (http.Handler, error) {
	opened, err := openApp(phone{
		openDatabase: func() (database, error) { return indexeddb.Open(name, collection.Format) },
		openBridge:   func() (*bridge.Bridge, error) { return bridge.Open(bridge.Config{Dir: name}) },
		space: func() thisphone.Space {
			used, quota := indexeddb.Estimate()
			return thisphone.Space{Promised: indexeddb.IsPersistent(), Used: used, Quota: quota}
		},
	}, config)
	if err != nil {
		return nil, err
	}
	return opened, nil
}
