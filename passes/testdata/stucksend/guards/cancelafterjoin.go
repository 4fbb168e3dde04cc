package guards

import (
	"context"
	"sync"
)

func CollectorStopsAfterSenders(gauges []func() int, record func(int)) {
	readings := make(chan int)
	ctx, stop := context.WithCancel(context.Background())
	var senders sync.WaitGroup
	for _, read := range gauges {
		senders.Add(1)
		go func() {
			defer senders.Done()
			readings <- read()
		}()
	}
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case n := <-readings:
				record(n)
			}
		}
	}()
	senders.Wait()
	stop()
}

func CollectorStopsBeforeSenders(gauges []func() int, record func(int), enough <-chan struct{}) {
	readings := make(chan int)
	ctx, stop := context.WithCancel(context.Background())
	for _, read := range gauges {
		go func() {
			readings <- read() // want `blocks for ever.*stucksend`
		}()
	}
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case n := <-readings:
				record(n)
			}
		}
	}()
	<-enough
	stop()
}

func CollectorOutlivesWatchers(leases []context.Context, record func(int)) {
	lapsed := make(chan int)
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case i := <-lapsed:
				record(i)
			}
		}
	}()
	var watchers sync.WaitGroup
	for i, lease := range leases {
		watchers.Add(1)
		go func() {
			defer watchers.Done()
			<-lease.Done()
			lapsed <- i
		}()
	}
	watchers.Wait()
	stop()
}
