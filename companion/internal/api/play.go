package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

type versioned struct {
	Version *uint32 `json:"version"`
}

func (v versioned) version() int {
	if v.Version == nil {
		return bridge.AnyVersion
	}
	return int(min(*v.Version, 1<<31-1))
}

// viewed answers with the view that a change gave.
func viewed(c echo.Context) func(bridge.View, error) error {
	return func(view bridge.View, err error) error {
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, view)
	}
}

func move(c echo.Context, table *bridge.Table) error {
	body, err := read[struct {
		Move string `json:"move"`
		versioned
	}](c)
	if err != nil {
		return err
	}
	return viewed(c)(table.Move(web.Token(c), body.Move, body.version()))
}

func undo(c echo.Context, table *bridge.Table) error {
	body, err := read[versioned](c)
	if err != nil {
		return err
	}
	view, err := table.Undo(web.Token(c), body.version())
	if err == nil && view.UndoAskedBy != "" {
		return c.JSON(http.StatusAccepted, view)
	}
	return viewed(c)(view, err)
}

func readAgreement(c echo.Context) (bool, error) {
	body, err := read[struct {
		Agree *bool `json:"agree"`
	}](c)
	if err != nil {
		return false, err
	}
	if body.Agree == nil {
		return false, missing("agree")
	}
	return *body.Agree, nil
}

func consent(c echo.Context, table *bridge.Table) error {
	agree, err := readAgreement(c)
	if err != nil {
		return err
	}
	return viewed(c)(table.Consent(web.Token(c), agree))
}

func answer(c echo.Context, table *bridge.Table) error {
	body, err := read[struct {
		Question int  `json:"question"`
		Answer   *int `json:"answer"`
	}](c)
	if err != nil {
		return err
	}
	if body.Answer == nil {
		return missing("answer")
	}
	return viewed(c)(table.Answer(web.Token(c), body.Question, *body.Answer))
}
