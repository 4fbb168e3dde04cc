package modeltest

import (
	"context"
	"errors"
	"net"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/cancellint/cancellint/internal/engine/models"
)

func unreachableRedis(t *testing.T) *redis.Client {
	client := redis.NewClient(&redis.Options{
		Addr:   "127.0.0.1:0",
		Dialer: func(context.Context, string, string) (net.Conn, error) { return nil, errors.New("there is no server") },
	})
	t.Cleanup(func() { client.Close() })
	return client
}

func TestRedisReplyHoldsItsCommandsError(t *testing.T) {
	if name := nameOf[redis.StringCmd]() + ".Result"; !models.OpensReply(name) {
		t.Errorf("%s is not modelled as giving the command's error", name)
	}
	reply := unreachableRedis(t).Get(endedContext(t), "key")
	if _, err := reply.Result(); !errors.Is(err, context.Canceled) || err != reply.Err() {
		t.Errorf("Result gives %v and Err gives %v, want the context's error from both", err, reply.Err())
	}
}

func TestRedisPipelineOnlyQueuesItsCommands(t *testing.T) {
	if name := nameOf[redis.StringCmdable]() + ".Get"; !models.GivesReply(name) {
		t.Errorf("%s is not modelled as a command", name)
	}
	pipeline := unreachableRedis(t).Pipeline()
	if err := pipeline.Get(endedContext(t), "key").Err(); err != nil {
		t.Errorf("a command that is only queued fails with %v", err)
	}
	if _, err := pipeline.Exec(endedContext(t)); !errors.Is(err, context.Canceled) {
		t.Errorf("Exec gives %v, want its own context's error", err)
	}
}
