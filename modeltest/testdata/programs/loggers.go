package programs

import (
	"context"
	"testing"
	"time"

	"github.com/golang/glog"
	"github.com/rs/zerolog"
	"github.com/sirupsen/logrus"
	"github.com/stretchr/testify/require"
	"go.uber.org/zap"
	"k8s.io/klog/v2"
)

func LoggersEndThePath(ctx context.Context, zero zerolog.Logger, sugar *zap.SugaredLogger, try func(context.Context) int) {
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	switch try(ctx) {
	case 0:
		cancel()
	case 1:
		zero.Fatal().Int("code", 1).Msg("failed")
	case 2:
		entry := zerolog.Ctx(ctx).Panic()
		entry.Send()
	case 3:
		klog.Exit("failed")
	case 4:
		glog.Exitf("failed")
	case 5:
		logrus.WithField("code", 5).Fatal("failed")
	default:
		sugar.Fatalw("failed")
	}
}

func UnsentEntryEndsNothing(ctx context.Context, zero zerolog.Logger, ticks <-chan int) {
	for {
		select {
		case <-ctx.Done(): // want `ignoreddone`
			zero.Fatal().Err(ctx.Err())
		case n := <-ticks:
			zero.Print(n)
		}
	}
}

func GoesOnAfterAnExpectedPanic(t *testing.T, ctx context.Context, crash func(), start func(context.Context)) {
	require.Panics(t, crash)
	ctx, _ = context.WithCancel(ctx) // want `uncancelled`
	go start(ctx)
}
