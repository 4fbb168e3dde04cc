package models

import "strings"

// The errors of a context that has ended, and of a connection's deadline.
const (
	Canceled         = "context.Canceled"
	DeadlineExceeded = "context.DeadlineExceeded"
	SocketDeadline   = "os.ErrDeadlineExceeded"
)

// NamesEnd reports whether a text has the words by which the error of a context that has ended is known.
func NamesEnd(text string) bool {
	return strings.Contains(text, "context canceled") || strings.Contains(text, "deadline exceeded")
}

// SearchesText reports whether a function finds its second text in its first, even after a prefix.
func SearchesText(name string) bool { return name == "strings.Contains" || name == "strings.HasSuffix" }

// TellsTimeout reports whether a function says if an error is a timeout.
func TellsTimeout(name string) bool { return Member(name) == "Timeout" || Member(name) == "IsTimeout" }

// LacksDescriptors reports whether an error number is ENFILE or EMFILE, which Linux, macOS and the BSDs number alike.
func LacksDescriptors(errno int64) bool { return errno == 23 || errno == 24 }

// SocketClosed is what every call on a closed listener or connection returns.
const SocketClosed = "net.ErrClosed"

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

// RejectsNil reports whether a test of an error's kind is false of nil. A library's own kind of status may stand for success too.
func RejectsNil(name string) bool {
	switch name {
	case "errors.As", "errors.AsType", "net.Error.Timeout", "os.IsExist", "os.IsNotExist", "os.IsPermission", "os.IsTimeout":
		return true
	}
	return false
}
