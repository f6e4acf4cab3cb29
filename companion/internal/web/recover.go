package web

import (
	"fmt"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
)

// Recover returns middleware that logs a handler's panic, and answers it as any other fault of the program's own.
func (s *Site) Recover() echo.MiddlewareFunc {
	return middleware.RecoverWithConfig(middleware.RecoverConfig{
		// Nested templates make deep stacks.
		StackSize:       64 << 10,
		DisableStackAll: true,
		// It logs here because ErrorHandler ignores an error once the answer has begun, as a stream's has.
		LogErrorFunc: func(c echo.Context, cause error, stack []byte) error {
			return s.internalError(c.Request(), fmt.Errorf("panic: %w\n%s", cause, stack))
		},
	})
}
