package models

// The errors of a context that has ended, and of a connection's deadline.
const (
	Canceled         = "context.Canceled"
	DeadlineExceeded = "context.DeadlineExceeded"
	SocketDeadline   = "os.ErrDeadlineExceeded"
)

// EndOfInput is what a reader returns when there is no more.
const EndOfInput = "io.EOF"

// ServerClosed is what a server's Serve returns after an orderly stop.
const ServerClosed = "net/http.ErrServerClosed"

// EndsWalk reports whether an error tells a walk to skip the rest, and succeed.
func EndsWalk(sentinel string) bool {
	return sentinel == "io/fs.SkipAll" || sentinel == "path/filepath.SkipAll"
}

const errorPackages = "github.com/pkg/errors github.com/cockroachdb/errors emperror.dev/errors"

var errorValues = []row{
	{"errors golang.org/x/xerrors " + errorPackages, "New", Model{Effect: NewError}},
	{"google.golang.org/grpc/status", "Error Errorf", Model{Effect: NewError}},
	{"fmt golang.org/x/xerrors", "Errorf", Model{Effect: Errorf}},
	{"errors", "Join", Model{Effect: WrapError}},
	{errorPackages, "Wrap Wrapf WithStack WithMessage WithMessagef", Model{Effect: WrapError}},
	{"errors golang.org/x/xerrors " + errorPackages, "Is", Model{Effect: Is}},
	{"errors", "Unwrap", Model{Traits: Quiet}},
	{"errors", "As AsType", Model{Traits: Quiet | Classifies}},
	{"os", "IsTimeout", Model{Traits: Quiet | Classifies}},
	{"net.Error", "Timeout", Model{Traits: Quiet | Classifies}},
	{"google.golang.org/grpc/status", "Code Convert FromError", Model{Traits: Quiet | Classifies}},
	{".error", "Error", Model{Traits: Quiet}},
}

var exits = []row{
	{"os syscall", "Exit", Model{Effect: Exit}},
	{"runtime", "Goexit", Model{Effect: Exit}},
	{"log log.Logger", "Fatal Fatalf Fatalln Panic Panicf Panicln", Model{Effect: Exit}},
	{tests, "Fatal Fatalf FailNow Skip Skipf SkipNow", Model{Effect: Exit}},
	{"github.com/stretchr/testify/require", "Fail Failf FailNow FailNowf", Model{Effect: Exit}},
	{"github.com/onsi/ginkgo github.com/onsi/ginkgo/v2", "Fail", Model{Effect: Exit}},
	{tests, "Log Logf Error Errorf Helper Name", Model{Traits: Quiet}},
}

// quietPackages compute, log, trace or measure, in themselves and the packages below them.
var quietPackages = map[string]bool{
	"fmt": true, "log": true, "expvar": true, "strconv": true, "strings": true, "math": true, "time": true,
	"unicode": true, "runtime/trace": true, "google.golang.org/grpc/status": true,
	"go.opentelemetry.io/otel": true, "go.opencensus.io": true, "github.com/opentracing/opentracing-go": true,
	"go.uber.org/zap": true, "github.com/rs/zerolog": true, "github.com/sirupsen/logrus": true,
	"github.com/go-logr/logr": true, "k8s.io/klog": true, "github.com/golang/glog": true,
	"github.com/containerd/log": true, "github.com/prometheus/client_golang": true,
	"google.golang.org/grpc/metadata": true, "google.golang.org/grpc/peer": true, "google.golang.org/grpc/grpclog": true,
}
