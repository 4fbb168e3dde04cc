package queue // want package:`sketches\(New Submit work\)`

// The worker behind a private channel is exported with the method that feeds it.
type Queue struct{ jobs chan func() }

func New() *Queue {
	q := &Queue{jobs: make(chan func(), 8)}
	go q.work()
	return q
}

func (q *Queue) Submit(job func()) bool {
	select {
	case q.jobs <- job:
		return true
	default:
		return false
	}
}

func (q *Queue) work() {
	for job := range q.jobs {
		job()
	}
}
