package variants

import (
	"context"
	"errors"
	"log"

	"golang.org/x/time/rate"
)

// Every probe answers soon after the context has ended.
func ProbeAll(ctx context.Context, hosts []string, probe func(context.Context, string) int) (sum int) {
	answers := make(chan int, len(hosts))
	for _, host := range hosts {
		go func() { answers <- probe(ctx, host) }()
	}
	left := len(hosts)
	for {
		select {
		case n := <-answers:
			sum += n
			if left--; left == 0 {
				return sum
			}
		case <-ctx.Done():
		}
	}
}

func ProbeAllBlindly(ctx context.Context, hosts []string, probe func(string) int) (sum int) {
	answers := make(chan int, len(hosts))
	for _, host := range hosts {
		go func() { answers <- probe(host) }()
	}
	left := len(hosts)
	for {
		select {
		case n := <-answers:
			sum += n
			if left--; left == 0 {
				return sum
			}
		case <-ctx.Done(): // want `spins.*ignoreddone`
		}
	}
}

// What is left at a shutdown is sent at full speed, on purpose.
func FlushPaced(ctx context.Context, pace *rate.Limiter, lines []string, send func(string)) {
	for _, line := range lines {
		if err := pace.Wait(ctx); err != nil && !errors.Is(err, context.Canceled) {
			return
		}
		send(line)
	}
}

func FlushLogging(ctx context.Context, pace *rate.Limiter, lines []string, send func(string)) {
	for _, line := range lines {
		if err := pace.Wait(ctx); err != nil && !errors.Is(err, context.Canceled) { // want `without having waited.*ignoreddone`
			log.Print(err)
		}
		send(line)
	}
}
