package modeltest

import (
	"flag"
	"strings"
	"testing"

	"github.com/golang/glog"
	zerolog "github.com/rs/zerolog/log"
	"github.com/sirupsen/logrus"
	"github.com/stretchr/testify/require"
	"go.uber.org/zap"
	"google.golang.org/grpc/grpclog"
	"k8s.io/klog/v2"

	"github.com/cancellint/cancellint/internal/engine/models"
)

// returned is what a child prints if its ending comes back.
const returned = "it has returned"

// endings are calls that end the program, or look as if they did, by the names of their models.
var endings = map[string]func(){
	"k8s.io/klog/v2.Exitf":                    func() { klog.Exitf("end") },
	"k8s.io/klog/v2.FatalDepth":               func() { klog.FatalDepth(0, "end") },
	"k8s.io/klog/v2.FlushAndExit":             func() { klog.FlushAndExit(klog.ExitFlushTimeout, 1) },
	"github.com/golang/glog.Exit":             func() { _ = flag.Set("logtostderr", "true"); glog.Exit("end") },
	"github.com/sirupsen/logrus.Exit":         func() { logrus.Exit(1) },
	"github.com/sirupsen/logrus.Entry.Fatalf": func() { logrus.WithField("k", 1).Fatalf("end") },
	"github.com/sirupsen/logrus.Logger.Panic": func() { logrus.New().Panic("end") },
	"go.uber.org/zap.Logger.Fatal":            func() { zap.NewNop().Fatal("end") },
	"go.uber.org/zap.Logger.DPanic":           func() { zap.NewNop().DPanic("end") },
	"go.uber.org/zap.SugaredLogger.Panicw":    func() { zap.NewNop().Sugar().Panicw("end") },
	"google.golang.org/grpc/grpclog.Fatalf":   func() { grpclog.Fatalf("end") },

	"github.com/stretchr/testify/require.Panics": func() { require.Panics(new(testing.T), func() { panic("end") }) },

	"github.com/rs/zerolog/log.Fatal":  func() { zerolog.Fatal().Int("k", 1) },
	"github.com/rs/zerolog.Event.Msg":  func() { zerolog.Fatal().Int("k", 1).Msg("end") },
	"github.com/rs/zerolog.Event.Send": func() { zerolog.Panic().Send() },
}

func TestExitsDoNotReturn(t *testing.T) {
	expectTraits(t, "github.com/rs/zerolog/log.Fatal", models.StartsFatal)
	expectTraits(t, "github.com/rs/zerolog/log.Panic", models.StartsFatal)
	for name := range endings {
		model := models.Of(name)
		wantsEnd := model.Effect == models.Exit || model.Has(models.SendsEntry)
		out, err := child(t.Context(), t, name).CombinedOutput()
		if came := strings.Contains(string(out), returned); came == wantsEnd || came != (err == nil) {
			t.Errorf("the model of %s says that it ends: %t, but the program gave %v:\n%s", name, wantsEnd, err, out)
		}
	}
}
