package variants

// The work is done in place, in batches that hold nothing of the context.

import "context"

type BatchQuery struct {
	next  func(context.Context) ([]float64, error)
	abort context.CancelFunc
}

func (q *BatchQuery) Sum(ctx context.Context) (sum float64, err error) {
	ctx, cancel := context.WithCancel(ctx)
	q.abort = cancel // want `only to abort.*uncancelled`
	for {
		batch, err := q.next(ctx)
		if err != nil || batch == nil {
			return sum, err
		}
		sum += batch[0]
	}
}

func (q *BatchQuery) Abort() { q.abort() }
