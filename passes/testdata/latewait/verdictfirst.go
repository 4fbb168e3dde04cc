package latewait

// The work reports its failure on another channel, which the waiter reads first.

import (
	"context"
	"log"
)

func LeaseAfterVerdict(ctx context.Context, turn <-chan struct{}, open func() (int, error)) (int, error) {
	select {
	case <-turn:
	case <-ctx.Done():
	}
	verdict, lease := make(chan error, 1), make(chan int, 1)
	go func() {
		id, err := open()
		if err != nil {
			verdict <- err
			return
		}
		lease <- id
		verdict <- nil
	}()
	if err := <-verdict; err != nil {
		return 0, err
	}
	return <-lease, nil
}

func LeaseWhateverTheVerdict(ctx context.Context, turn <-chan struct{}, open func() (int, error)) int {
	select {
	case <-turn:
	case <-ctx.Done():
	}
	verdict, lease := make(chan error, 1), make(chan int, 1)
	go func() {
		id, err := open()
		if err != nil {
			verdict <- err
			return
		}
		lease <- id
		verdict <- nil
	}()
	if err := <-verdict; err != nil {
		log.Print(err)
	}
	return <-lease // want `can end without answering.*latewait`
}

func LeaseAfterEarlyVerdict(ctx context.Context, turn <-chan struct{}, open func() (int, error)) (int, error) {
	select {
	case <-turn:
	case <-ctx.Done():
	}
	verdict, lease := make(chan error, 2), make(chan int, 1)
	go func() {
		verdict <- nil
		id, err := open()
		if err != nil {
			verdict <- err
			return
		}
		lease <- id
	}()
	if err := <-verdict; err != nil {
		return 0, err
	}
	return <-lease, nil // want `can end without answering.*latewait`
}
