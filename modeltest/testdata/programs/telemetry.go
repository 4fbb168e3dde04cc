package programs

import (
	"context"
	"time"

	prometheus "github.com/prometheus/client_golang/api/prometheus/v1"
	"go.opentelemetry.io/otel/sdk/trace"
)

func FlushesSpansTooLate(ctx context.Context, provider *trace.TracerProvider) error {
	<-ctx.Done()
	return provider.ForceFlush(ctx) // want `expiredctx`
}

func QueriesUntilItWorks(ctx context.Context, api prometheus.API) {
	for {
		if _, _, err := api.Query(ctx, "up", time.Now()); err == nil { // want `hotretry`
			break
		}
	}
}
