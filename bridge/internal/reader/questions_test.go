package reader

import "testing"

// rewordQuestion makes the open question one that a release with other wording stored.
func (h *hands) rewordQuestion() *hands {
	q := h.asks("").state.Question
	q.Text = "Older words"
	for i := range q.Answers {
		q.Answers[i].Text = "Older words"
	}
	return h
}

func TestAQuestionKeepsItsIDHoweverItWasWorded(t *testing.T) {
	for name, h := range map[string]*hands{
		"a takeback":      startWith(t, "").do("+g -g").asks("Take the move back?"),
		"a waiting power": startWith(t, "light dwayna 3").do("+d +G").asks("a power is still waiting"),
	} {
		id := h.rewordQuestion().state.Question.ID
		h.Show(h.holes, false)
		if q := h.asks("").state.Question; q.ID != id || q.Text == "Older words" {
			t.Errorf("%s was question %d, and is now %+v", name, id, q)
		}
	}
}

func TestAQuestionWhoseAnswersDoSomethingElseGetsANewID(t *testing.T) {
	for name, change := range map[string]func(*Answer){
		"another effect":      func(a *Answer) { a.Effect = denies },
		"another move undone": func(a *Answer) { a.Line.Keep-- },
	} {
		h := startWith(t, "").do("+g +K -K").asks("Take the move back?")
		id := h.state.Question.ID
		change(&h.state.Question.Answers[0])
		h.Show(h.holes, false)
		if q := h.asks("Take the move back?").state.Question; q.ID == id {
			t.Errorf("with %s, the question kept its ID", name)
		}
	}
}
