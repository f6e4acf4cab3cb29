// Package damage remembers what has been found wrong with the stored games, logs each thing once, and has it shown until somebody has read it.
package damage

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"log/slog"
	"slices"
	"strings"
	"sync"

	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// Report is the damage that nobody has yet dismissed.
type Report struct {
	// ID names this report, so that dismissing it dismisses nothing newer. It is empty if there is nothing to dismiss.
	ID string
	// Loss says, in sentences, that changes which had been saved were missing at a start, or that something other than a game is damaged. It is empty if neither is so.
	// Every player may read it, so it has no count or time, which would tell of hidden moves.
	Loss string
	// Games has the IDs of the games that have been found to be damaged.
	Games []string
	// Database is true if the database's structure has been found to be damaged. That cannot be dismissed.
	Database bool
}

const (
	lossWarning    = "Pegwarden has lost the last changes that it saved, because a file was damaged or removed. The latest moves, rolls or games may be missing."
	emptiedWarning = "Pegwarden has started with no games, because its database was empty or missing, but it has backups. " +
		"To bring the games back, stop it, and run the command “pegwarden restore” on the computer that it runs on."
)

var documentWarning = prose.OnComputer(
	"Something that Pegwarden saved beside the games, such as an event or a player's new name, is damaged and cannot be used. A backup may have an undamaged copy.",
	"Something that Pegwarden saved beside the games, such as a file on the shelf or a player's new name, is damaged and cannot be used.")

// dismissedSetting has the IDs of the damaged games, and the names of the damaged documents, that have been read of, a line each.
const dismissedSetting = "dismissed damage"

// Register is safe for concurrent use.
type Register struct {
	settings store.Settings
	log      *slog.Logger
	changed  func()

	// dismissing is held over the disk, and mu is not. mu guards the fields below it.
	dismissing sync.Mutex
	mu         sync.Mutex
	loss       store.Loss
	emptied    bool
	database   bool
	// cannotOpen has each game that has been found damaged since the start, and is true for those that cannot be played.
	cannotOpen map[string]bool
	dismissed  []string
	unread     []string
	// documents names the damaged ones that have been found since the start, and have not been read of.
	documents []string
}

// Open returns the register of a store, and logs any loss that has not been dismissed. changed must not wait.
func Open(settings store.Settings, log *slog.Logger, changed func()) (*Register, error) {
	r := &Register{settings: settings, log: log, changed: changed, cannotOpen: map[string]bool{}}
	loss, err := settings.Setting(store.LossSetting)
	if err != nil {
		return nil, err
	}
	if json.Unmarshal([]byte(loss), &r.loss) == nil {
		log.Error(describe(r.loss))
	}
	emptied, err := settings.Setting(store.EmptiedSetting)
	if err != nil {
		return nil, err
	}
	if r.emptied = emptied != ""; r.emptied {
		log.Error(emptiedWarning)
	}
	dismissed, err := settings.Setting(dismissedSetting)
	r.dismissed = strings.Split(dismissed, "\n")
	return r, err
}

// describe is for the terminal alone.
func describe(loss store.Loss) string {
	changes := fmt.Sprint(loss.Changes, " changes that it saved, up to")
	if loss.Changes == 1 {
		changes = "change that it saved, at"
	}
	return fmt.Sprintf("Pegwarden has lost the last %s %s, because a file was damaged or removed. "+
		"The latest moves, rolls or games may be missing. A copy of the files is in the data folder, under %s.",
		changes, loss.Until.Local().Format("15:04 on 2 Jan"), loss.KeptIn)
}

// Found notes what is wrong with a game or a document.
func (r *Register) Found(fault store.Fault) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if fault.Document != "" {
		r.foundInDocument(fault)
		return
	}
	couldNot, known := r.cannotOpen[fault.Game]
	cannot := !errors.Is(fault.Cause, store.ErrDamagedLine)
	if known && (couldNot || !cannot) {
		return
	}
	if r.cannotOpen[fault.Game] = cannot; !known && !slices.Contains(r.dismissed, fault.Game) {
		r.unread = append(r.unread, fault.Game)
	}
	r.log.Error("A stored game is damaged.", "game", fault.Game, "cause", fault.Cause)
	r.changed()
}

func (r *Register) foundInDocument(fault store.Fault) {
	if slices.Contains(r.documents, fault.Document) || slices.Contains(r.dismissed, fault.Document) {
		return
	}
	r.documents = append(r.documents, fault.Document)
	r.log.Error("Something that was stored is damaged.", "what", fault.Document, "cause", fault.Cause)
	r.changed()
}

// FoundInDatabase notes that the database's structure is damaged.
func (r *Register) FoundInDatabase() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.database = true
	r.changed()
}

// CannotOpen reports whether a game has been found, since the start, to be too damaged to play.
func (r *Register) CannotOpen(game string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.cannotOpen[game]
}

// WarningFor returns what the players of a stored game are to be told of a loss, if anything.
func (r *Register) WarningFor(game store.Game) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if game.Finished || game.Number > r.loss.LastGame {
		return ""
	}
	return "This game may have lost its latest moves because a file was damaged. Compare it with your board, and then dismiss the warning on the home page."
}

// Report returns what has not been dismissed.
func (r *Register) Report() Report {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.report()
}

func (r *Register) report() Report {
	report := Report{Games: slices.Clone(r.unread), Database: r.database}
	if r.emptied {
		report.Loss = emptiedWarning
	} else if r.loss.Changes > 0 {
		report.Loss = lossWarning
	}
	if len(r.documents) > 0 {
		report.Loss = strings.TrimSpace(report.Loss + " " + documentWarning)
	}
	if report.Loss != "" || len(report.Games) > 0 {
		report.ID = fmt.Sprint(crc32.ChecksumIEEE(fmt.Append(nil, report, r.loss.ID, r.documents)))
	}
	return report
}

// Dismiss ends the showing of the Report with an ID. It leaves the marks in the list of games.
func (r *Register) Dismiss(id string) error {
	r.dismissing.Lock()
	defer r.dismissing.Unlock()
	r.mu.Lock()
	report, documents := r.report(), r.documents
	r.mu.Unlock()
	if report.ID == "" {
		return nil
	} else if report.ID != id {
		return refusal.Conflict("More damage has been found since that was shown. Read the warning again.")
	}
	dismissed := slices.Concat(r.dismissed, report.Games, documents)
	for name, value := range map[string]string{dismissedSetting: strings.Join(dismissed, "\n"), store.LossSetting: "", store.EmptiedSetting: ""} {
		if err := r.settings.SetSetting(name, value); err != nil {
			return refusal.Storage(err)
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.loss, r.emptied, r.dismissed, r.unread = store.Loss{}, false, dismissed, r.unread[len(report.Games):]
	r.documents = r.documents[len(documents):]
	r.changed()
	return nil
}
