package guards

import (
	"context"
	"time"
)

type Order struct{ Ctx context.Context }

func (o *Order) withdrawn() bool {
	select {
	case <-o.Ctx.Done():
		return true
	default:
		return false
	}
}

type OrderRow struct{ Withdrawn bool }

// The answer is data for a listing, and guards nothing.
func ListsOrders(orders []*Order) (rows []OrderRow) {
	for _, o := range orders {
		rows = append(rows, OrderRow{Withdrawn: o.withdrawn()})
	}
	return rows
}

func ListsOrdersByVariable(orders []*Order) (rows []OrderRow) {
	for _, o := range orders {
		withdrawn := o.withdrawn()
		rows = append(rows, OrderRow{withdrawn})
	}
	return rows
}

// The tries run out, and the outer loop waits for its next item.
func BreaksInBoundedTries(ctx context.Context, pages <-chan int, renew <-chan time.Time, login func(), put func(int) error) {
	for page := range pages {
		for try := 0; try < 3; try++ {
			select {
			case <-ctx.Done():
				break
			case <-renew:
				login()
			default:
			}
			if put(page) == nil {
				break
			}
		}
	}
}

// Any poll that has not ended the loop has left a complaint.
func PanicsWithLastComplaint(ctx context.Context, poll func() error) {
	var last error
	for {
		select {
		case <-ctx.Done():
			if last != nil {
				panic(last)
			}
		case <-time.After(time.Millisecond):
			if last = poll(); last == nil {
				return
			}
		}
	}
}
