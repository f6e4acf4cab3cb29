package ui

import (
	"context"
	"io"

	"github.com/a-h/templ"
)

type storageWarningKey struct{}

// WithStorageWarning returns a context in which StorageWarning draws a component.
func WithStorageWarning(ctx context.Context, warning templ.Component) context.Context {
	return context.WithValue(ctx, storageWarningKey{}, warning)
}

// StorageWarning is the place where the pocket app says that the phone's games are in danger. On a computer it draws nothing.
func StorageWarning() templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		if warning, isSet := ctx.Value(storageWarningKey{}).(templ.Component); isSet {
			return warning.Render(ctx, w)
		}
		return nil
	})
}
