// Package immutable changes copies of maps, for state that earlier snapshots still share.
package immutable

import "maps"

// With returns a copy of a map with one entry set.
func With[K comparable, V any](original map[K]V, key K, value V) map[K]V {
	changed := make(map[K]V, len(original)+1)
	maps.Copy(changed, original)
	changed[key] = value
	return changed
}

// Without returns a copy of a map with one entry gone.
func Without[K comparable, V any](original map[K]V, key K) map[K]V {
	changed := maps.Clone(original)
	delete(changed, key)
	return changed
}
