package manual_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

type (
	step   = func(context.Context) error
	loader = func(context.Context) (string, error)
	getter = func(context.Context, *http.Client, string) ([]byte, error)
)

// oneSecond returns a context that expires in a second.
func oneSecond(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	t.Cleanup(cancel)
	return ctx
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// slowToStop is work that is in the middle of something when its context ends.
func slowToStop(context.Context) error {
	time.Sleep(time.Minute)
	return nil
}

func failLogin(upload func(context.Context, step, step) error) trial {
	return func(t *testing.T) string {
		var ended <-chan struct{}
		login := func(ctx context.Context) error {
			ended = ctx.Done()
			return errors.New("bad password")
		}
		if upload(t.Context(), login, nil) == nil {
			t.Error("the failed login was not reported")
		}
		start := time.Now()
		<-ended
		return fmt.Sprint("the context ends after ", time.Since(start))
	}
}

// A watchedContext tells of each call of Done.
type watchedContext struct {
	context.Context
	asked func()
}

func (c watchedContext) Done() <-chan struct{} {
	c.asked()
	return c.Context.Done()
}

func cancelConsumer(consume func(context.Context, <-chan string, func(string))) trial {
	return func(t *testing.T) string {
		// A spin stops the fake clock, so it is ended by count.
		const spin = 1000
		jobs := make(chan string)
		passes := 0
		consume(watchedContext{oneSecond(t), func() {
			if passes++; passes == spin {
				close(jobs)
			}
		}}, jobs, nil)
		if passes >= spin {
			return "spins"
		}
		return "returns"
	}
}

func neverAnswer(answer func(context.Context, <-chan string, <-chan string) (string, error)) trial {
	return func(t *testing.T) string {
		start := time.Now()
		_, err := answer(t.Context(), make(chan string), make(chan string))
		return fmt.Sprint(err, " after ", time.Since(start))
	}
}

func overfillQueue(runAll func(chan<- func(), []func()) int) trial {
	return func(*testing.T) string {
		queue := make(chan func(), 1)
		time.AfterFunc(time.Second, func() { (<-queue)() })
		ran := 0
		job := func() { ran++ }
		refused := runAll(queue, []func(){job, job})
		return fmt.Sprintf("%d ran, %d refused", ran, refused)
	}
}

func outlastCallers(limit func(context.Context, chan struct{}, step) error) trial {
	return func(t *testing.T) string {
		slots := make(chan struct{}, 1)
		var running atomic.Int32
		work := func(ctx context.Context) error {
			running.Add(1)
			defer running.Add(-1)
			return slowToStop(ctx)
		}
		for range 5 {
			if limit(oneSecond(t), slots, work) == nil {
				t.Error("a caller did not time out")
			}
		}
		return fmt.Sprintf("%d running in %d slot", running.Load(), cap(slots))
	}
}

func slowQuery(search func(context.Context, func(context.Context) string) (string, error)) trial {
	return func(t *testing.T) string {
		start := time.Now()
		ran := make(chan time.Duration, 1)
		// The query stops promptly if told; only the time that it takes matters.
		_, _ = search(t.Context(), func(ctx context.Context) string {
			err := sleep(ctx, time.Hour)
			ran <- time.Since(start)
			return fmt.Sprint(err)
		})
		return fmt.Sprint("the query runs for ", <-ran)
	}
}

func lateProbe(ping func(context.Context, step) error) trial {
	return func(t *testing.T) string {
		return fmt.Sprint(ping(oneSecond(t), slowToStop))
	}
}

func lateRender(respond func(context.Context, http.ResponseWriter, func(context.Context, io.Writer))) trial {
	return func(t *testing.T) string {
		w := httptest.NewRecorder()
		returned := make(chan struct{})
		respond(oneSecond(t), w, func(_ context.Context, page io.Writer) {
			<-returned
			fmt.Fprint(page, "<html>")
		})
		close(returned)
		synctest.Wait()
		return fmt.Sprint(w.Code, " ", w.Body)
	}
}

func neverHealthy(wait func(context.Context, func(context.Context) bool) error) trial {
	return func(t *testing.T) string {
		start := time.Now()
		err := wait(oneSecond(t), func(context.Context) bool { return false })
		return fmt.Sprint(err, " after ", time.Since(start))
	}
}

func drainBusyServer(drain func(context.Context, *http.Server) error) trial {
	return func(t *testing.T) string {
		var finished atomic.Bool
		srv, client := serve(t, func(w http.ResponseWriter, r *http.Request) {
			w.(http.Flusher).Flush()
			finished.Store(sleep(r.Context(), 3*time.Second) == nil)
		})
		resp, err := client.Get(pipeURL)
		if err != nil {
			t.Fatal(err)
		}
		defer resp.Body.Close()
		go io.Copy(io.Discard, resp.Body) // a pipe has no buffer to take the reply

		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		time.AfterFunc(time.Second, cancel)
		err = drain(ctx, srv)
		return fmt.Sprintf("request finished: %t, error: %v", finished.Load(), err)
	}
}

// readAll is the caller of a download that returns the body unread.
func readAll(download func(context.Context, *http.Client, string) (io.ReadCloser, error)) getter {
	return func(ctx context.Context, client *http.Client, url string) ([]byte, error) {
		body, err := download(ctx, client, url)
		if err != nil {
			return nil, fmt.Errorf("no body to read: %w", err)
		}
		defer body.Close()
		return io.ReadAll(body)
	}
}

func slowBody(download getter) trial {
	return func(t *testing.T) string {
		_, client := serve(t, func(w http.ResponseWriter, r *http.Request) {
			w.(http.Flusher).Flush()
			if sleep(r.Context(), time.Second) == nil {
				fmt.Fprint(w, "contents")
			}
		})
		body, err := download(t.Context(), client, pipeURL)
		return fmt.Sprintf("%q, error: %v", body, err)
	}
}

func impatientFirstCaller(newSetting func(load loader) (get loader)) trial {
	return func(t *testing.T) string {
		get := newSetting(func(ctx context.Context) (string, error) {
			if err := sleep(ctx, 2*time.Second); err != nil {
				return "", err
			}
			return "blue", nil
		})
		_, _ = get(oneSecond(t))
		value, err := get(t.Context())
		return fmt.Sprintf("%q, error: %v", value, err)
	}
}

func readyInAnHour(poll func(func() bool) error) trial {
	return func(*testing.T) string {
		start := time.Now()
		_ = poll(func() bool { return time.Since(start) >= time.Hour })
		return fmt.Sprint("waits for ", time.Since(start))
	}
}

func briefOutage(deliver func(context.Context, step) error) trial {
	return func(t *testing.T) string {
		recovery := time.Now().Add(time.Second)
		attempts := 0
		err := deliver(t.Context(), func(context.Context) error {
			attempts++
			if time.Now().Before(recovery) {
				time.Sleep(time.Millisecond) // the round trip
				return errors.New("overloaded")
			}
			return nil
		})
		return fmt.Sprintf("%d attempts, error: %v", attempts, err)
	}
}

func cancelMidway(totalSize func(context.Context, []string, func(string) int) (int, error)) trial {
	return func(t *testing.T) string {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		total, err := totalSize(ctx, []string{"a", "b", "c"}, func(string) int {
			cancel()
			return 10
		})
		return fmt.Sprintf("%d of 30, error: %v", total, err)
	}
}

func neverFinish(status func(context.Context, <-chan struct{}) int) trial {
	return func(t *testing.T) string {
		return http.StatusText(status(oneSecond(t), make(chan struct{})))
	}
}
