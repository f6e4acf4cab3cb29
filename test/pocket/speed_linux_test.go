package pocket_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/pocketapp"
)

// docs/performance.md gives the method and the figures of these benchmarks.

const slowdown = 4

// slowings are the ways to slow a browser. Each returns the function that ends it.
var slowings = []struct {
	name string
	slow func(*pocketapp.Device) (end func())
}{{"page-slowed", slowThePage}, {"all-slowed", slowEverything}}

// slowThePage uses Chromium's own setting, which leaves a service worker's thread at full speed.
func slowThePage(d *pocketapp.Device) (end func()) {
	set := func(rate float64) {
		_, err := chromedp.Call(d.Tab, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: rate})
		expect.NoError(d, err)
	}
	set(slowdown)
	return func() { set(1) }
}

// slowEverything stops all the browser's processes for three milliseconds in every four.
func slowEverything(d *pocketapp.Device) (end func()) {
	ending, ended := make(chan struct{}), make(chan struct{})
	// time.Sleep is too coarse.
	sleep := func(length time.Duration) { _ = syscall.Nanosleep(new(syscall.NsecToTimespec(int64(length))), nil) }
	go func() {
		runtime.LockOSThread()
		defer close(ended)
		for {
			began := time.Now()
			sleep(time.Millisecond)
			ran := time.Since(began)
			d.Signal(syscall.SIGSTOP)
			sleep(min((slowdown-1)*ran, 20*time.Millisecond))
			d.Signal(syscall.SIGCONT)
			select {
			case <-ending:
				return
			default:
			}
		}
	}()
	return func() {
		close(ending)
		<-ended
	}
}

func report(b *testing.B, name string, times []float64) {
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2], name+"-median-ms")
	b.ReportMetric(times[len(times)*9/10], name+"-p90-ms")
}

// BenchmarkPocketDownload counts every file that the worker fetches, and the worker itself, as a host that compresses nothing would send them.
func BenchmarkPocketDownload(b *testing.B) {
	folder, total := pocketapp.Build(b, "one"), int64(0)
	expect.NoError(b, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, "licences/") || strings.HasPrefix(name, "sheets/") || name == "LICENSE" || name == "NOTICE.md" {
			return err
		}
		info, err := entry.Info()
		total += info.Size()
		return err
	}))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(total)/(1<<20), "MiB")
}

// shownAt is when a page had been drawn and its scripts had run, by its own clock, which starts with the navigation.
const shownAt = `Math.max(performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd, performance.getEntriesByName("first-contentful-paint")[0]?.startTime ?? NaN)`

// BenchmarkPocketOpen opens a page in a browser that has just been started, offline.
func BenchmarkPocketOpen(b *testing.B) {
	d, host := installed(b)
	host.GoOffline()
	start(d.Phone, "eyeoftheworld")
	play(d.Phone, seeded(1), 60)
	for _, page := range [][2]string{{"home", "/"}, {"game", d.Path()}} {
		for _, slowing := range slowings {
			b.Run(page[0]+"/"+slowing.name, func(b *testing.B) {
				var times []float64
				for b.Loop() {
					awaitIdle(d.KillAndRestart())
					end := slowing.slow(d)
					times = append(times, browser.Evaluate[float64](d.Open(page[1]).Until(shownAt+" > 0"), shownAt))
					end()
				}
				report(b, "open", times)
				awaitIdle(d)
				b.ReportMetric(appMemory(d), "held-MiB")
			})
		}
	}
}

// timeTaps notes in window.took how long each tap's first update takes to be drawn.
const timeTaps = `window.took = 0;
	addEventListener("click", () => {
		const tapped = performance.now();
		document.addEventListener("updated", () => requestAnimationFrame(() => setTimeout(() => { took = performance.now() - tapped; })), {once: true});
	}, {capture: true, once: true}); true`

// BenchmarkPocketTap makes random moves from the list of all legal moves, and then measures the memory.
func BenchmarkPocketTap(b *testing.B) {
	for _, info := range engine.Games() {
		for _, slowing := range slowings {
			b.Run(info.ID+"/"+slowing.name, func(b *testing.B) {
				d, _ := installed(b)
				start(d.KillAndRestart().Phone, info.ID)
				report(b, "tap", timeMoves(b, d, info.ID, slowing.slow))
				b.ReportMetric(appMemory(d), "held-MiB")
				_, err := chromedp.Call(d.Tab, heapprofiler.CollectGarbage, cdp.Empty{})
				expect.NoError(b, err)
				awaitIdle(d)
				b.ReportMetric(appMemory(d), "collected-MiB")
			})
		}
	}
}

func timeMoves(b *testing.B, d *pocketapp.Device, game string, slow func(*pocketapp.Device) func()) (times []float64) {
	for random := seeded(1); b.Loop(); {
		times = append(times, timeMove(d, game, random, slow))
	}
	return times
}

func timeMove(d *pocketapp.Device, game string, random *rand.Rand, slow func(*pocketapp.Device) func()) float64 {
	for {
		target := aim(d.Phone, random)
		if target == "" {
			start(d.Phone, game)
			continue
		}
		// A move from the page of all legal moves loads another page, which players do not do for most moves.
		if !browser.Evaluate[bool](d.Phone, "Boolean("+inGame+")") {
			tapMove(d.Phone, target)
			continue
		}
		browser.Evaluate[bool](d.Phone, `(`+browser.Find(target)+`).scrollIntoView({block: "center"});`+timeTaps)
		awaitIdle(d)
		return timeTap(d, target, slow)
	}
}

func timeTap(d *pocketapp.Device, target string, slow func(*pocketapp.Device) func()) float64 {
	defer slow(d)()
	return browser.Evaluate[float64](d.Tap(target), `new Promise((done) => { const look = () => took ? done(took) : setTimeout(look, 100); setTimeout(look, 300); })`)
}

// BenchmarkPocketTapWhileThinking is for Six Gods' Wrath, while "Try these rules" keeps the worker as busy as the coach ever does.
func BenchmarkPocketTapWhileThinking(b *testing.B) {
	for _, slowing := range slowings {
		b.Run(slowing.name, func(b *testing.B) {
			d, _ := installed(b)
			start(d.Phone, "sixgods")
			var times []float64
			for random := seeded(1); b.Loop(); {
				target := aim(d.Phone, random)
				if target == "" {
					b.Fatal("the game is over; ask for fewer moves")
				}
				browser.Evaluate[bool](d.Phone, `(`+browser.Find(target)+`).scrollIntoView({block: "center"});`+timeTaps)
				beginTrial(d.Phone)
				times = append(times, timeTap(d, target, slowing.slow))
				d.Assert("!trialIsOver", "the trial ended before the move")
				browser.Evaluate[bool](d.Phone, "trial.close(); true")
			}
			report(b, "tap", times)
		})
	}
}

// processes returns the folder in /proc of each of a browser's processes.
func processes(d *pocketapp.Device) (folders []string) {
	all, _ := filepath.Glob("/proc/[0-9]*")
	for _, folder := range all {
		if id, _ := strconv.Atoi(filepath.Base(folder)); d.Owns(id) {
			folders = append(folders, folder)
		}
	}
	return folders
}

// awaitIdle lets a browser finish starting, or finish with the last move, as a player's pause would.
func awaitIdle(d *pocketapp.Device) {
	busyTicks := func() (total int) {
		for _, folder := range processes(d) {
			stat, _ := os.ReadFile(folder + "/stat")
			var user, system int
			if fields := strings.Fields(string(stat[strings.LastIndex(string(stat), ")")+1:])); len(fields) > 12 {
				_, _ = fmt.Sscan(fields[11]+" "+fields[12], &user, &system)
			}
			total += user + system
		}
		return total
	}
	for tries, before := 0, -2; tries < 20 && busyTicks() > before+1; tries++ {
		before = busyTicks()
		time.Sleep(150 * time.Millisecond)
	}
}

var privateMemory = regexp.MustCompile(`(?:RssAnon|VmSwap):\s*(\d+)`)

// appMemory is the private memory, in MiB, of the processes that run the app's pages and its worker.
func appMemory(d *pocketapp.Device) (total float64) {
	for _, folder := range processes(d) {
		if command, _ := os.ReadFile(folder + "/cmdline"); !strings.Contains(string(command), "--type=renderer") {
			continue
		}
		status, _ := os.ReadFile(folder + "/status")
		for _, found := range privateMemory.FindAllSubmatch(status, -1) {
			kibibytes, _ := strconv.Atoi(string(found[1]))
			total += float64(kibibytes) / 1024
		}
	}
	return total
}
