package pocket_test

import (
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestThePocketAsksForNoKey(t *testing.T) {
	address, _ := servePocket(t, "/")
	answer, err := http.Get(address + "/")
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	if page, _ := io.ReadAll(answer.Body); answer.StatusCode != http.StatusOK || !strings.Contains(string(page), "Choose a game") {
		t.Errorf("the first page is %s: %s", answer.Status, page)
	}
}
