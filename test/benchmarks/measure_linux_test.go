package benchmarks_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// docs/performance.md gives the method and the figures of these benchmarks.

func reportTimes(b *testing.B, name string, times []time.Duration) {
	b.Helper()
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, name+"-median-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, name+"-p99-ms")
}

// arrivals is the time that each event took to reach each client, and to reach the last of them.
type arrivals struct{ each, last []time.Duration }

func (a *arrivals) await(b *testing.B, clients []<-chan testserver.Event, mark string, start time.Time) {
	b.Helper()
	for _, events := range clients {
		a.each = append(a.each, expect.Receive(b, events, mark, func(e testserver.Event) bool { return strings.Contains(e.Data, mark) }).Arrived.Sub(start))
	}
	a.last = append(a.last, slices.Max(a.each[len(a.each)-len(clients):]))
}

func (a *arrivals) report(b *testing.B) {
	b.Helper()
	reportTimes(b, "each", a.each)
	reportTimes(b, "last", a.last)
}

// peakMemory is the most that the program has had resident, in MiB.
func peakMemory(s *testserver.Server) float64 {
	s.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.Command.Process.Pid))
	expect.NoError(s, err)
	peak, err := strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]))
	expect.NoError(s, err)
	return float64(peak) / 1024
}

func reportMemory(s *testserver.Server, b *testing.B) {
	b.Helper()
	b.ReportMetric(peakMemory(s), "peak-MiB")
}

// tick is the unit of times in /proc.
const tick = 10 * time.Millisecond

// busyTime is the processor time that the program has used.
func busyTime(s *testserver.Server) time.Duration {
	s.Helper()
	const userTicks, systemTicks = 13, 14
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", s.Command.Process.Pid))
	expect.NoError(s, err)
	var user, system time.Duration
	fields := strings.Fields(string(stat))
	_, err = fmt.Sscan(fields[userTicks]+" "+fields[systemTicks], &user, &system)
	expect.NoError(s, err)
	return (user + system) * tick
}

// stolenTime is the time that the cores of a virtual machine have spent waiting for their host.
func stolenTime(b *testing.B) (stolen time.Duration) {
	b.Helper()
	const stolenTicks = 8
	stat, err := os.ReadFile("/proc/stat")
	expect.NoError(b, err)
	_, err = fmt.Sscan(strings.Fields(string(stat))[stolenTicks], &stolen)
	expect.NoError(b, err)
	return stolen * tick
}

func timeOf(do func()) time.Duration {
	start := time.Now()
	do()
	return time.Since(start)
}
