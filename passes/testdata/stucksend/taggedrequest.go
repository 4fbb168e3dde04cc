package stucksend

// Requests of several kinds share a type, and the caller can leave during only some of them.

import "context"

const (
	vaultOpen = iota
	vaultAudit
	vaultSeal
)

type vaultOrder struct {
	kind  int
	reply chan error
}

type Vault struct {
	orders            chan vaultOrder
	open, audit, seal func() error
}

func (v *Vault) Serve() {
	for order := range v.orders {
		switch order.kind {
		case vaultOpen:
			order.reply <- v.open() // want `blocks for ever.*stucksend`
		case vaultAudit:
			order.reply <- v.audit() // want `blocks for ever.*stucksend`
		default:
			order.reply <- v.seal()
		}
	}
}

func (v *Vault) Inspect(ctx context.Context) error {
	reply := make(chan error)
	v.orders <- vaultOrder{kind: vaultOpen, reply: reply}
	select {
	case <-reply:
	case <-ctx.Done():
		return ctx.Err()
	}
	v.orders <- vaultOrder{kind: vaultAudit, reply: reply}
	select {
	case <-reply:
	case <-ctx.Done():
		return ctx.Err()
	}
	v.orders <- vaultOrder{kind: vaultSeal, reply: reply}
	return <-reply
}
