package variants

// An entry is made two helpers down. Each is a part, so it counts as the function's own doing.

type Tracker struct{ running map[string]bool }

func (t *Tracker) EntryMadeInAPartOfAPart(name string, check func() error, job func()) error {
	t.begin(name)
	if err := check(); err != nil {
		return err // want `neverstarted`
	}
	go func() {
		defer delete(t.running, name)
		job()
	}()
	return nil
}

func (t *Tracker) begin(name string) { t.markRunning(name) }

func (t *Tracker) markRunning(name string) { t.running[name] = true }
