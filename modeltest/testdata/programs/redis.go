package programs

import (
	"context"
	"errors"
	"log"
	"time"

	"github.com/redis/go-redis/v9"
)

func LocksForEver(ctx context.Context, c *redis.Client, key string) {
	for {
		if won, err := c.SetNX(ctx, key, 1, time.Minute).Result(); err == nil && won { // want `fails every time.*hotretry`
			return
		}
	}
}

func ConsumesPastItsEnd(ctx context.Context, c redis.UniversalClient, handle func([]string)) {
	for {
		reply := c.BLPop(ctx, time.Second, "jobs") // want `fails every time.*hotretry`
		if err := reply.Err(); err != nil {
			log.Print(err)
			continue
		}
		handle(reply.Val())
	}
}

func ConsumesUntilItsEnd(ctx context.Context, c *redis.Client, handle func([]string)) error {
	for {
		job, err := c.BLPop(ctx, time.Second, "jobs").Result()
		if errors.Is(err, redis.Nil) {
			continue
		} else if err != nil {
			return err
		}
		handle(job)
	}
}

func WaitsForOneJob(ctx context.Context, c redis.UniversalClient) ([]string, error) {
	for {
		if job, err := c.BLPop(ctx, time.Second, "jobs").Result(); err != redis.Nil {
			return job, err
		}
	}
}

func UnlocksTooLate(ctx context.Context, c *redis.Client, key string) error {
	<-ctx.Done()
	return c.Del(ctx, key).Err() // want `expiredctx`
}

func ReplyOutlivesItsContext(ctx context.Context, c *redis.Client, key string) *redis.StringCmd {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return c.Get(ctx, key)
}

func CountsInPipeline(ctx context.Context, c *redis.Client, key string) (int64, error) {
	pipeline := c.Pipeline()
	count := pipeline.Incr(ctx, key)
	if _, err := pipeline.Exec(ctx); err != nil {
		return 0, err
	}
	return count.Result()
}
