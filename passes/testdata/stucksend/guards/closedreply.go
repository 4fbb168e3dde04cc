package guards

import "context"

// The waiter closes its channel as it leaves, and the late sender recovers.

type priceQuery struct{ reply chan int }

type Kiosk struct{ asks chan priceQuery }

func (k *Kiosk) Serve(price func() int) {
	for ask := range k.asks {
		func() {
			defer func() { recover() }()
			ask.reply <- price()
		}()
	}
}

func (k *Kiosk) ClosesReplyOnLeaving(ctx context.Context) (int, error) {
	ask := priceQuery{make(chan int)}
	defer close(ask.reply)
	k.asks <- ask
	select {
	case price := <-ask.reply:
		return price, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}
