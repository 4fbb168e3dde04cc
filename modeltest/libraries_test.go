package modeltest

// go mod tidy sees neither the test data nor the paths in the models' tables.
import (
	_ "github.com/jackc/pgx/v5/pgxpool"
	_ "github.com/pkg/errors"
	_ "go.opentelemetry.io/otel/trace"
	_ "golang.org/x/net/context" //nolint:staticcheck // deprecated, but older code still uses it
	_ "golang.org/x/xerrors"
	_ "k8s.io/klog"
)

// unchecked lists the modelled packages that this module does without.
// The first two repeat the functions of github.com/pkg/errors, and Ginkgo would raise the versions of Go and x/tools.
var unchecked = []string{
	"github.com/cockroachdb/errors", "emperror.dev/errors", "github.com/onsi/ginkgo", "github.com/onsi/ginkgo/v2",
}
