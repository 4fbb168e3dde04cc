package guards

import "context"

type awaiter interface {
	await(ctx context.Context, answer <-chan int) (int, error)
}

type selecting struct{}

func (selecting) await(ctx context.Context, answer <-chan int) (int, error) {
	select {
	case n := <-answer:
		return n, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

type patient struct{}

func (patient) await(_ context.Context, answer <-chan int) (int, error) { return <-answer, nil }

var (
	onlyAwaiter     awaiter = selecting{}
	replacedAwaiter awaiter = selecting{}
	awaitFunction           = selecting{}.await
)

func BePatient() { replacedAwaiter = patient{} }

func AwaitsThroughAVariable(ctx context.Context, compute func() int) (int, error) {
	answer := make(chan int)
	go func() { answer <- compute() }() // want `stucksend`
	return onlyAwaiter.await(ctx, answer)
}

func AwaitsThroughAFunctionVariable(ctx context.Context, compute func() int) (int, error) {
	answer := make(chan int)
	go func() { answer <- compute() }() // want `stucksend`
	return awaitFunction(ctx, answer)
}

func AwaitsThroughAConversion(ctx context.Context, compute func() int) (int, error) {
	answer := make(chan int)
	go func() { answer <- compute() }() // want `stucksend`
	return awaiter(selecting{}).await(ctx, answer)
}

func AwaitsThroughALocal(ctx context.Context, compute func() int) (int, error) {
	var local awaiter = selecting{}
	answer := make(chan int)
	go func() { answer <- compute() }() // want `stucksend`
	return local.await(ctx, answer)
}

func AwaitsThroughEither(ctx context.Context, compute func() int) (int, error) {
	answer := make(chan int)
	go func() { answer <- compute() }()
	return replacedAwaiter.await(ctx, answer)
}
