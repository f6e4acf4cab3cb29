package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/pegwarden/pegwarden/bridge"
)

var errGuidedTestStopped = errors.New("the guided test was stopped before its end")

// readEnter signals each line, and closes at the end of the input.
func readEnter(input io.Reader) <-chan struct{} {
	keys := make(chan struct{})
	go func() {
		defer close(keys)
		for lines := bufio.NewScanner(input); lines.Scan(); {
			keys <- struct{}{}
		}
	}()
	return keys
}

// runGuidedTest leads the guided test in the terminal, and reports whether it found all well.
func runGuidedTest(table *bridge.Bridge, serial string, examinations <-chan bridge.Examination, keys <-chan struct{}) (healthy bool, err error) {
	if err := table.StartWalk(serial); err != nil {
		return false, err
	}
	var latest bridge.Examination
	var asked, hinted string
	for latest.Walk == nil || !latest.Walk.Done {
		// Enter is read only when it would do something, so one typed early is not lost.
		enter := keys
		if latest.Walk == nil || latest.Walk.Next == "" {
			enter = nil
		}
		select {
		case _, open := <-enter:
			if !open {
				return false, errGuidedTestStopped
			}
			if err := table.ContinueWalk(serial, latest.Walk.Step); err != nil {
				return false, err
			}
			latest.Walk = nil
		case e, open := <-examinations:
			if !open {
				return false, errGuidedTestStopped
			}
			latest = e
			ask, hint := prompt(e)
			asked, hinted = printIfNew(asked, ask), printIfNew(hinted, hint)
		}
	}
	printFaults(latest.Walk.Findings)
	return latest.Walk.Findings == nil, nil
}

func prompt(e bridge.Examination) (ask, hint string) {
	switch {
	case !e.Device.Connected:
		hint = "  " + e.Device.Advice
	case e.Walk != nil && e.Walk.Hint != "":
		hint = "  " + e.Walk.Hint
	}
	switch {
	case e.Walk == nil:
	case e.Walk.Done:
		ask = "\n" + e.Walk.Ask
	case e.Walk.Next != "":
		ask = fmt.Sprintf("Step %d of %d. %s [Press Enter for: %s]", e.Walk.Step, e.Walk.Steps, e.Walk.Ask, e.Walk.Next)
	}
	return ask, hint
}

func printIfNew(last, line string) string {
	if line != last && line != "" {
		fmt.Println(line)
	}
	return line
}
