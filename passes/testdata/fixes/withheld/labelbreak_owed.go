package withheld

// The jump would skip something that is owed, or land where it must not.

import (
	"context"
	"io"
	"log"
	"sync"
)

func CountIsTaken(ctx context.Context, jobs []func()) {
	var wg sync.WaitGroup
	for _, job := range jobs {
		wg.Add(1)
		select {
		case <-ctx.Done(): // want `ignoreddone`
			break
		default:
		}
		go func() {
			defer wg.Done()
			job()
		}()
	}
	wg.Wait()
}

func CountIsTakenForAll(ctx context.Context, jobs []func()) {
	var wg sync.WaitGroup
	wg.Add(len(jobs))
	for _, job := range jobs {
		select {
		case <-ctx.Done(): // want `ignoreddone`
			break
		default:
		}
		go func() {
			defer wg.Done()
			job()
		}()
	}
	wg.Wait()
}

func LockIsHeld(ctx context.Context, mu *sync.Mutex, in <-chan int, use func(int)) {
	for {
		mu.Lock()
		select {
		case <-ctx.Done(): // want `ignoreddone`
			break
		case n := <-in:
			use(n)
		}
		mu.Unlock()
	}
}

func SomethingIsBorrowed(ctx context.Context, in <-chan int, borrow func() *int, giveBack func(*int)) {
	for {
		cell := borrow()
		select {
		case <-ctx.Done(): // want `ignoreddone`
			break
		case *cell = <-in:
		}
		giveBack(cell)
	}
}

func AnswersAreCounted(ctx context.Context, names []string, sizes chan<- int, size func(string) int) {
	for _, name := range names {
		select {
		case <-ctx.Done(): // want `ignoreddone`
			break
		default:
		}
		sizes <- size(name)
	}
}

func OtherExitCloses(ctx context.Context, in <-chan int, finished chan<- struct{}, use func(int)) {
	for {
		select {
		case <-ctx.Done(): // want `ignoreddone`
			break
		case n, ok := <-in:
			if !ok {
				close(finished)
				return
			}
			use(n)
		}
	}
}

func PanicFollows(ctx context.Context, in <-chan int, use func(int)) {
	for {
		select {
		case <-ctx.Done(): // want `ignoreddone`
			break
		case n := <-in:
			use(n)
		}
	}
	panic("unreachable")
}

func FatalFollows(ctx context.Context, in <-chan int, use func(int)) {
	for {
		select {
		case <-ctx.Done(): // want `ignoreddone`
			break
		case n := <-in:
			use(n)
		}
	}
	log.Fatal("the loop has ended")
}

func CommitFollows(ctx context.Context, rows []string, write func(string), commit func()) {
	for _, row := range rows {
		select {
		case <-ctx.Done(): // want `ignoreddone`
			break
		default:
		}
		write(row)
	}
	commit()
}

func EndsAnEarlyCase(ctx context.Context, follow bool, in <-chan error) error {
	switch {
	case follow:
		for {
			select {
			case <-ctx.Done(): // want `ignoreddone`
				break
			case err := <-in:
				return err
			}
		}
	default:
		return nil
	}
}

func LastPassUnlocks(ctx context.Context, mu *sync.Mutex, jobs []func()) {
	mu.Lock()
	for i, job := range jobs {
		select {
		case <-ctx.Done(): // want `ignoreddone`
			break
		default:
		}
		if job(); i+1 == len(jobs) {
			mu.Unlock()
		}
	}
}

func EachPassCloses(ctx context.Context, files []io.Closer) {
	for _, file := range files {
		select {
		case <-ctx.Done(): // want `ignoreddone`
			break
		default:
		}
		file.Close()
	}
}

func EachPassAnswers(ctx context.Context, jobs <-chan func(), turns chan<- bool) {
	for {
		select {
		case <-ctx.Done(): // want `ignoreddone`
			break
		case job := <-jobs:
			job()
		}
		turns <- true
	}
}
