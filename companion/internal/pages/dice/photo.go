package dice

import (
	"errors"
	"io"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

const maxPhoto = 25 << 20

var errPhotoTooLarge = web.Refuse(http.StatusRequestEntityTooLarge, "The picture is larger than %d MiB, which is the limit. Save a smaller copy.", maxPhoto>>20)

// readPhoto leads to the page that shows what a photograph has in it. The query says what the dice are for.
func (h handlers) readPhoto(c echo.Context) error {
	game := c.QueryParam("game")
	file, err := postedPhoto(c)
	if err != nil {
		return err
	}
	if err := h.checkPad(c, game); err != nil {
		return err
	}
	sighting, err := h.Bridge.ReadPhoto(web.Token(c), game, file)
	if err != nil {
		return err
	}
	query := url.Values{}
	for _, name := range []string{"version", "corrects", "from"} {
		if value := c.QueryParam(name); value != "" {
			query.Set(name, value)
		}
	}
	return screen.Redirect(c, sightingPath(sighting)+"?"+query.Encode())
}

// postedPhoto reads the form itself, since net/http would put a large file on the disk.
func postedPhoto(c echo.Context) ([]byte, error) {
	const limit = maxPhoto + web.MaxBody
	if c.Request().ContentLength > limit {
		return nil, errPhotoTooLarge
	}
	web.LimitBody(c, limit)
	form, err := c.Request().MultipartReader()
	if err != nil {
		return nil, web.BodyError(err)
	}
	var file []byte
	part, err := form.NextPart()
	if errors.Is(err, io.EOF) || err == nil && part.FormName() != "photo" {
		return nil, web.Refuse(http.StatusBadRequest, `The form's first field must be the picture, and be named "photo".`)
	} else if err == nil {
		file, err = io.ReadAll(part)
	}
	if _, overran := errors.AsType[*http.MaxBytesError](err); overran || len(file) > maxPhoto {
		return nil, errPhotoTooLarge
	} else if err != nil {
		return nil, web.BodyError(err)
	}
	return file, nil
}
