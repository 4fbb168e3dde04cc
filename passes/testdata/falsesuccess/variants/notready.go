package variants

import "context"

type Lease struct {
	granted chan struct{}
	Holder  string
}

func LeaseBeforeItIsGranted(ctx context.Context, request func(*Lease)) (*Lease, error) {
	lease := &Lease{granted: make(chan struct{})}
	request(lease)
	select {
	case <-lease.granted:
	case <-ctx.Done():
	}
	return lease, nil // want `not ready.*falsesuccess`
}

func LeaseOnceItIsGranted(ctx context.Context, request func(*Lease)) (*Lease, error) {
	lease := &Lease{granted: make(chan struct{})}
	request(lease)
	select {
	case <-lease.granted:
		return lease, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
