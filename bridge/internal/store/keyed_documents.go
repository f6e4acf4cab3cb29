package store

import (
	"slices"
	"strings"
)

func (tx *transaction) saveDocument(document Document) {
	if key := documentsOf(document.Kind).named(document.Key); document.Value == "" {
		tx.remove(key)
	} else {
		tx.put(key, &document.Key, &document.Value)
	}
}

// Document returns one document. Its Value is "" if there is none.
func (k *Keyed) Document(kind, key string) (Document, error) {
	return query(k, func(tx *transaction) Document {
		document := Document{Kind: kind, Key: key}
		tx.get(documentsOf(kind).named(key), &document.Key, &document.Value)
		return document
	})
}

// Documents lists all of one kind, in order of Key.
func (k *Keyed) Documents(kind string) ([]Document, error) {
	return query(k, func(tx *transaction) (documents []Document) {
		for _, row := range tx.all(documentsOf(kind)) {
			document := Document{Kind: kind}
			_, ok := decode(row.Value, &document.Key, &document.Value)
			document.Damaged = !ok
			documents = append(documents, document)
		}
		// Escaping has changed the order of the rows' keys.
		slices.SortFunc(documents, func(a, b Document) int { return strings.Compare(a.Key, b.Key) })
		return documents
	})
}
