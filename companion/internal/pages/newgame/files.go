package newgame

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
)

// Each file option has a box that is named by its key, and two more fields whose names begin so.
const (
	// savedField has the ID of the file that is chosen from the shelf, if any.
	savedField = "saved-"
	// ownField has the fingerprint of the game's own file as the box was given it. That file can depend on other options.
	ownField = "own-"
)

// Files is what a form says of the content files that a game is to have.
type Files []fileChoice

type fileChoice struct {
	option engine.Option
	// onShelf lists the saved files that the option can take, and chosen is the ID of one.
	onShelf []bridge.SavedFile
	chosen  string
	// own is the game's own file. It is empty for an option whose files only make changes to the game.
	own string
	// box is the text in the box, and typed is true if a player has changed that.
	box   string
	typed bool
}

func fingerprint(text string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.ReplaceAll(text, "\r\n", "\n"))))
}

// ReadFiles reads the files of a form. usual is the game as it would start with none of them.
func ReadFiles(shelf *bridge.Shelf, info engine.Info, usual *engine.Game, form map[string]string) (files Files, err error) {
	for _, option := range info.Options {
		if !option.File {
			continue
		}
		choice := fileChoice{option: option, chosen: form[savedField+option.Key], own: usual.Options()[option.Key]}
		choice.box = choice.own
		if box, sent := form[option.Key]; sent && fingerprint(box) != form[ownField+option.Key] {
			choice.box, choice.typed = box, true
		}
		if choice.onShelf, err = shelf.List(info.ID, option.Key); err != nil {
			return nil, err
		}
		files = append(files, choice)
	}
	return files, nil
}

// saved returns the file that is chosen from the shelf, if it is still there.
func (f fileChoice) saved() (bridge.SavedFile, bool) {
	if at := slices.IndexFunc(f.onShelf, func(file bridge.SavedFile) bool { return file.ID == f.chosen }); at >= 0 {
		return f.onShelf[at], true
	}
	return bridge.SavedFile{}, false
}

// text returns the option's value, which is empty for the game's own file.
func (f fileChoice) text() (string, error) {
	switch saved, isSaved := f.saved(); {
	case isSaved:
		return saved.Text, nil
	case f.chosen != "":
		return "", web.Refuse(http.StatusUnprocessableEntity, "The file that you chose for the %s has been deleted from the shelf. Choose another.", ui.FileNoun(f.option))
	case !f.typed || f.own == "" && strings.TrimSpace(f.box) == "":
		return "", nil
	case f.box == "":
		problem := web.Refuse(http.StatusUnprocessableEntity, "The game cannot start: %s: the file is empty. Choose another, or load this page again for the game's own.", f.option.Key)
		problem.Option = f.option.Key
		return "", problem
	default:
		return f.box, nil
	}
}

// With returns some options together with these files.
func (files Files) With(options map[string]string) (_ map[string]string, err error) {
	all := map[string]string{}
	maps.Copy(all, options)
	for _, file := range files {
		if all[file.option.Key], err = file.text(); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// WithoutFiles returns the options of a game, other than its files.
func WithoutFiles(info engine.Info, options map[string]string) map[string]string {
	rest := map[string]string{}
	for _, option := range info.Options {
		if value, given := options[option.Key]; given && !option.File {
			rest[option.Key] = value
		}
	}
	return rest
}

// beside is With for drawing a form. The game's own file stands in for one that cannot be had, which is refused when the game is started.
func (files Files) beside(values map[string]string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, values)
	for _, file := range files {
		all[file.option.Key], _ = file.text()
	}
	return all
}
