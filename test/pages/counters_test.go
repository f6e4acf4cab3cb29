package pages_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/paperboard"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/boardrenders"
	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/fakecamera"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// marked is a script that is true if a spot of the picture, given by its place, has a mark or a badge.
func marked(place, selector string) string {
	return `!!document.querySelector('.board [transform="translate(` + place + `)"]` + selector + `')`
}

// The places of some spots in the picture.
const grenth5, kormir4, lyssa2 = "0 -134", "86.1 -102.6", "-64.3 64.3"

func TestTheScreensStandInForTheLightsOfACamerasBoard(t *testing.T) {
	t.Parallel()
	page, shades := fakecamera.UsualPage(), pegs.NoCounters
	webcam := fakecamera.New(t, fakecamera.ClipRate, page.Showing(shades))
	s := testserver.StartBinary(t, webcam.BoardFlag())
	s.AwaitCamera("the camera", testserver.CameraIsIdle)
	p := browser.Join(t, s, "/new/sixgods").Tap("[name=first][value=light]")
	p.Until(`!!(document.querySelector("[name=setup]").value = "light balthazar 3, dark grenth 1")`).Tap("Start the game").Tap("Play Dark on this phone too").Until(`!document.body.innerText.includes("on this phone too")`)
	g := p.CurrentGame(s)
	put := func(spotsAndShades ...int) {
		for i := 0; i < len(spotsAndShades); i += 2 {
			shades = shades.With(spotsAndShades[i], byte(spotsAndShades[i+1]))
		}
		webcam.Hold(page.Showing(shades))
		g.Until("the camera to see "+string(shades), func(view bridge.View) bool { return pegs.Holes(view.Devices[0].Holes).Shades() == shades })
	}
	g.Until("the board", testserver.BoardIsRead)
	screen := browser.NewScreen(t, s.URL, 1280, 720).Open("/games/" + g.View().ID + "/screen?key=" + s.Key)
	p.Sees("3 light counters in Balthazar").Until(`document.querySelectorAll(".board .awaited.is-add").length === 4`).SavePicture("counters-to-put-in")

	put(12, 'l', 14, 'l', 17, 'l', 4, 'd')
	put(15, 'l')
	p.Sees("Pegwarden then asks which colour it stands for").Until(marked(grenth5, " .peg.dark"))
	put(9, 'l')
	p.Sees("Which colour did Brimstone Effigy give it?").Until(marked(kormir4, ".is-choice")).CheckScreen("counters-effigy").Tap("Purple: a Lyssa stray")
	p.Sees("The counter on Kormir spot 4, marked S, is a Lyssa stray").Until(marked(kormir4, " .peg.lyssa ~ .badge"))

	p.Tap("Rules").Sees("a peg is one of your counters").InView("#counter-words").Sees("An S marks a stray").SavePicture("counters-rules").Tap("Play")

	put(25, 'l')
	p.Sees("Take out the light counter in Lyssa").Until(marked(lyssa2, ".is-wrong")).Lacks(" peg").SavePicture("counters-wrong")
	screen.Until(marked(lyssa2, ".is-wrong")).Until(marked(kormir4, " .badge")).Lacks(" peg").SavePicture("counters-table-screen")
	p.Tap("Is the camera misreading Lyssa spot 2?").Sees("The camera sees a light counter on this spot").CheckScreen("counters-spot").Tap("Nothing: it is empty")
	p.Sees("takes your word that there is nothing on Lyssa spot 2").Until(`!document.querySelector("#warning, #chores")`).Until(marked(lyssa2, " .badge"))

	p.Tap("Dwayna").Tap("Place dark Dwayna counter").Sees("1 dark counter in Dwayna").Tap("Menu").Tap("Correct a misread spot").Sees("Tap the spot that it has wrong").SavePicture("counters-spots")
	p.Tap("Dwayna spot 3").Tap("A dark counter").Sees("takes your word that there is a dark counter on Dwayna spot 3").Until(`!document.querySelector("#chores")`)
	g.HasMoves("place light balthazar", "place light lyssa in kormir", "place dark dwayna")

	s.Kill()
	s.Start()
	p.Open("/games/" + g.View().ID).Sees("nothing on Lyssa spot 2").Until(marked(kormir4, " .badge")).Tap("Undo the last move")
	p.Sees("1 dark counter from Dwayna").CheckScreen("counters-overruled").Tap("I have taken that counter off").Until(`!document.querySelector("#overruled-32, #chores")`)
	p.Tap("Change that").Tap("Believe the camera again").Until(marked(lyssa2, ".is-wrong")).Lacks("takes your word")

	webcam.Listener.Close()
	webcam.CloseClientConnections()
	p.Sees("The camera is not connected").Sees("tap your moves on a phone").Until(`(scrollTo(0, 0), true)`).InView("#offline-board b").SavePicture("counters-lost")
	p.Tap("Kormir").Tap("Place dark Kormir counter").Sees("Dark places a counter in Kormir")
	g.HasMoves("place light balthazar", "place light lyssa in kormir", "place dark kormir")
	for _, path := range []string{"/undo", "/replay?move=3"} {
		p.Open("/games/" + g.ID + path).Sees("Dark places a counter in Kormir")
	}
}

func TestOneTapSaysWhatIsOnASpotThatTheCameraCannotRead(t *testing.T) {
	t.Parallel()
	page := fakecamera.UsualPage()
	webcam := fakecamera.New(t, fakecamera.ClipRate, page.Showing(pegs.NoCounters))
	s := testserver.StartBinary(t, webcam.BoardFlag())
	s.AwaitCamera("the camera", testserver.CameraIsIdle)
	p := browser.Join(t, s, "/new/sixgods").Tap("[name=first][value=light]").Tap("Start the game").Sees("Play Dark on this phone too")
	g := p.CurrentGame(s)
	g.Until("the board", testserver.BoardIsRead)
	for _, shades := range []pegs.Shades{fakecamera.Position(0, 'l'), fakecamera.Position(0, 'l', 6, 'd')} {
		webcam.Hold(page.Showing(shades))
		g.Until("a move", func(view bridge.View) bool { return pegs.Holes(view.Devices[0].Holes).Shades() == shades })
	}

	withSweet := func(shades pegs.Shades) []byte {
		scene := page.With(shades)
		scene.Counters = append(scene.Counters, boardrenders.Counter{Kind: boardrenders.RedSweet, At: paperboard.Spot(25), Shade: 1})
		return scene.JPEG()
	}
	webcam.Hold(withSweet(fakecamera.Position(0, 'l', 6, 'd')))
	p.Sees("What is on Lyssa spot 2?").Sees("The camera cannot read Lyssa spot 2").InView("#unreadable-25 button").CheckScreen("counters-unreadable")
	p.Tap("A light counter").Sees("Light places a counter in Lyssa").Until(`!document.querySelector("#unreadable-25, #warning, #overruled-25")`)
	webcam.Hold(withSweet(fakecamera.Position(0, 'l', 6, 'd', 31, 'd')))
	p.Sees("Dark places a counter in Dwayna")
	g.HasMoves("place light grenth", "place dark kormir", "place light lyssa", "place dark dwayna")
}
