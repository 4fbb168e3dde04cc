package ignoreddone

// The handler says that it has done nothing, and then does it.

import "net/http"

type Mailing struct {
	recipients func() []string
	deliver    func(string)
}

func (m *Mailing) Send(w http.ResponseWriter, r *http.Request) {
	list := m.recipients()
	if r.Context().Err() != nil { // want `goes on into the work.*ignoreddone`
		http.Error(w, "nothing was sent", http.StatusRequestTimeout)
	}
	for _, to := range list {
		m.deliver(to)
	}
}

func (m *Mailing) SendFixed(w http.ResponseWriter, r *http.Request) {
	list := m.recipients()
	if r.Context().Err() != nil {
		http.Error(w, "nothing was sent", http.StatusRequestTimeout)
		return
	}
	for _, to := range list {
		m.deliver(to)
	}
}
