package bridge

import (
	"github.com/pegwarden/pegwarden/bridge/internal/gamelist"
	"github.com/pegwarden/pegwarden/bridge/internal/table"
	"github.com/pegwarden/pegwarden/internal/linkplay"
)

// Package linkplay says why play by link is handed over in this way, and is not exported.
func init() {
	linkplay.GamesOf = func(b any) linkplay.Games { return table.Links{Tables: b.(*Bridge).tables} }
	linkplay.StandingOf = func(view any) *linkplay.Standing { return table.LinkStanding(*view.(*View)) }
	linkplay.StageOf = func(summary any) linkplay.Stage { return gamelist.LinkStage(*summary.(*Summary)) }
}
