package modeltest

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/prometheus/client_golang/api"
	prometheus "github.com/prometheus/client_golang/api/prometheus/v1"
	"go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/cancellint/cancellint/internal/engine/models"
)

func TestTracerProviderHeedsItsContext(t *testing.T) {
	expectTraits(t, "go.opentelemetry.io/otel/sdk/trace.TracerProvider.Shutdown", models.Remote)
	provider := trace.NewTracerProvider(trace.WithSyncer(tracetest.NewNoopExporter()))
	if err := provider.Shutdown(endedContext(t)); !errors.Is(err, context.Canceled) {
		t.Errorf("Shutdown under an ended context returned %v", err)
	}
}

func TestPrometheusQueryHeedsItsContext(t *testing.T) {
	expectTraits(t, "github.com/prometheus/client_golang/api/prometheus/v1.API.Query", models.Remote)
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	client, err := api.NewClient(api.Config{Address: server.URL, RoundTripper: server.Client().Transport})
	check(t, err)
	if _, _, err := prometheus.NewAPI(client).Query(endedContext(t), "up", time.Now()); !errors.Is(err, context.Canceled) {
		t.Errorf("Query under an ended context returned %v", err)
	}
}
