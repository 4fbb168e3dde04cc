package models

import (
	"regexp"
	"strings"
)

const (
	klog    = "k8s.io/klog k8s.io/klog/v2"
	logrus  = "github.com/sirupsen/logrus"
	zerolog = "github.com/rs/zerolog"
	testify = "github.com/stretchr/testify"

	fatalAndPanic = "Fatal Fatalf Fatalln Panic Panicf Panicln"
	fatalAndExit  = "Fatal Fatalf Fatalln FatalDepth Exit Exitf Exitln ExitDepth"
)

// LogEntry is the type of a log line that is built by a chain of calls, each of which gives it back.
const LogEntry = zerolog + ".Event"

// The loggers here exit through a variable or by a level, so their code does not show that they do.
var exits = []row{
	{"os syscall", "Exit", Model{Effect: Exit}},
	{"runtime", "Goexit", Model{Effect: Exit}},
	{"log log.Logger", fatalAndPanic, Model{Effect: Exit}},
	{klog + " github.com/golang/glog", fatalAndExit, Model{Effect: Exit}},
	{"k8s.io/klog/v2", "FatalfDepth FatallnDepth ExitfDepth ExitlnDepth FlushAndExit", Model{Effect: Exit}},
	{"github.com/golang/glog", "FatalDepthf FatalContext FatalContextf FatalContextDepth FatalContextDepthf", Model{Effect: Exit}},
	{"github.com/golang/glog", "ExitDepthf ExitContext ExitContextf ExitContextDepth ExitContextDepthf", Model{Effect: Exit}},
	{logrus + " " + logrus + ".Logger " + logrus + ".Entry", fatalAndPanic + " FatalFn PanicFn Exit", Model{Effect: Exit}},
	{"go.uber.org/zap.Logger go.uber.org/zap.SugaredLogger", fatalAndPanic + " Fatalw Panicw", Model{Effect: Exit}},
	{"google.golang.org/grpc/grpclog", "Fatal Fatalf Fatalln", Model{Effect: Exit}},
	{zerolog + ".Logger " + zerolog + "/log", "Fatal Panic", Model{Traits: Quiet | StartsFatal}},
	{LogEntry, "Msg Msgf MsgFunc Send", Model{Traits: Quiet | SendsEntry}},

	{tests, "Fatal Fatalf FailNow Skip Skipf SkipNow", Model{Effect: Exit}},
	{testify + "/require " + testify + "/require.Assertions", "Fail Failf FailNow FailNowf", Model{Effect: Exit}},
	{testify + "/require.TestingT", "FailNow", Model{Effect: Exit}},
	{"github.com/onsi/ginkgo github.com/onsi/ginkgo/v2", "Fail Skip", Model{Effect: Exit}},
	{tests, "Log Logf Error Errorf Helper Name", Model{Traits: Quiet}},
}

var fatalName = regexp.MustCompile(`^(FailNow|([Ff]atal|[Pp]anic)(f|ln|w|Fn|Depth|Context|Ctx)*)$`)

// SoundsFatal reports whether a function has a name by which loggers and test frameworks give up.
// That is a convention and proves nothing: it is ground for doubt about a path, never for ending it.
func SoundsFatal(member string) bool {
	// Every call is asked about, and few need the pattern.
	return member != "" && strings.IndexByte("FfPp", member[0]) >= 0 && fatalName.MatchString(member)
}

var fatalOnErrorName = regexp.MustCompile(`^(?i:must|(fatal|panic|exit|die)f?(on|if)(err|error)?f?)$`)

// SoundsFatalOnError is SoundsFatal for a function that gives up only if it is given an error.
func SoundsFatalOnError(member string) bool { return fatalOnErrorName.MatchString(member) }
