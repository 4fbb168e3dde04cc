package models

// quietPackages compute, log, trace or measure, in themselves and the packages below them.
// A tree that is listed as false is an exception: it talks to a peer, or waits for what does.
var quietPackages = map[string]bool{
	"fmt": true, "log": true, "expvar": true, "strconv": true, "strings": true, "math": true, "time": true,
	"unicode": true, "runtime/trace": true, "google.golang.org/grpc/status": true,
	"go.opentelemetry.io/otel": true, "go.opencensus.io": true, "github.com/opentracing/opentracing-go": true,
	"go.uber.org/zap": true, "github.com/rs/zerolog": true, "github.com/sirupsen/logrus": true,
	"github.com/go-logr/logr": true, "k8s.io/klog": true, "github.com/golang/glog": true,
	"github.com/containerd/log": true, "github.com/prometheus/client_golang": true,
	"google.golang.org/grpc/metadata": true, "google.golang.org/grpc/peer": true, "google.golang.org/grpc/grpclog": true,

	"go.opentelemetry.io/otel/sdk": false, "go.opentelemetry.io/otel/exporters": false,
	"go.opencensus.io/plugin/ochttp": false, "log/syslog": false,
	"github.com/prometheus/client_golang/api": false, "github.com/prometheus/client_golang/exp/api": false,
	"github.com/prometheus/client_golang/prometheus/push": false,
}
