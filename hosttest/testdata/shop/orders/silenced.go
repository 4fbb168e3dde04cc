package orders

import (
	"context"

	"example.com/shop/budget"
)

func Refund(ctx context.Context) error {
	limited, _ := budget.Limit(ctx) //nolint:cancellint // the process is about to exit
	return limited.Err()
}

//nolint:cancellint // the process is about to exit
func Return(ctx context.Context) error {
	limited, _ := budget.Limit(ctx)
	return limited.Err()
}

func Ship(ctx context.Context) error {
	limited, _ := budget.Limit(ctx) // Cancellint:Ignore Uncancelled the process is about to exit
	return limited.Err()
}

func Archive(ctx context.Context) error {
	//cancellint:ignore uncancelled the process is about to exit
	limited, _ := budget.Limit(ctx)
	return limited.Err()
}

//cancellint:ignore latewait,uncancelled the process is about to exit
func Purge(ctx context.Context) error {
	limited, _ := budget.Limit(ctx)
	return limited.Err()
}
