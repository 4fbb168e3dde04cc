package models

import (
	"regexp"
	"slices"
	"strings"
)

// The types and fields of net/http that hold limits of their own.
const (
	HTTPClient        = "net/http.Client"
	HTTPServer        = "net/http.Server"
	HTTPTransport     = "net/http.Transport"
	DefaultClient     = "net/http.DefaultClient"
	ClientTimeout     = HTTPClient + ".Timeout"
	ClientTransport   = HTTPClient + ".Transport"
	ResponseTimeout   = HTTPTransport + ".ResponseHeaderTimeout"
	ReadTimeout       = HTTPServer + ".ReadTimeout"
	ReadHeaderTimeout = HTTPServer + ".ReadHeaderTimeout"
	WriteTimeout      = HTTPServer + ".WriteTimeout"
	ServerAddress     = HTTPServer + ".Addr"
	Dialer            = "net.Dialer"
	DialerTimeout     = Dialer + ".Timeout"
)

// HasOwnLimits reports whether each object of a type has time limits in its fields.
func HasOwnLimits(typeName string) bool {
	return slices.Contains([]string{HTTPClient, HTTPServer, HTTPTransport, Dialer}, typeName)
}

// routerContexts are what frameworks give a handler in place of a response and a request.
var routerContexts = []string{"github.com/gin-gonic/gin.Context", "github.com/labstack/echo.Context", "github.com/labstack/echo/v4.Context", "github.com/labstack/echo/v5.Context"}

// IsRouterContext reports whether a type is what a framework gives a handler in place of a response and a request.
func IsRouterContext(typeName string) bool { return slices.Contains(routerContexts, typeName) }

// IsRouterRequest reports whether a name is that of the field, or the getter, by which such a type gives its request.
func IsRouterRequest(name string) bool {
	return strings.HasSuffix(name, ".Context.Request") && IsRouterContext(Owner(name))
}

// SetsRouterRequest returns the name of the request that a method replaces, or "".
func SetsRouterRequest(method string) string {
	if strings.HasSuffix(method, ".Context.SetRequest") && IsRouterContext(Owner(method)) {
		return Owner(method) + ".Request"
	}
	return ""
}

// StartHook is the field for a function whose context lasts only while an fx application starts.
const StartHook = "go.uber.org/fx.Hook.OnStart"

// Queues reports whether a method has one of the names that convention keeps for taking a function to run later.
func Queues(method string) bool {
	return slices.Contains([]string{"Submit", "TrySubmit", "Enqueue", "Schedule"}, Member(method))
}

// CarriesContext reports whether a value of a type stands for the context that it holds.
func CarriesContext(typeName string) bool {
	return typeName == "net/http.Request" || typeName == "os/exec.Cmd" || slices.Contains(routerContexts, typeName) || IsCommand(typeName)
}

// ServesRequest reports whether a function with parameters of these types is a handler, middleware or an interceptor.
func ServesRequest(params []string) bool {
	has := func(names ...string) bool {
		return slices.ContainsFunc(params, func(param string) bool { return slices.Contains(names, param) })
	}
	if has("net/http.ResponseWriter") && has("net/http.Request") {
		return true
	}
	return has(routerContexts...) || has("google.golang.org/grpc.UnaryServerInfo", "google.golang.org/grpc.StreamServerInfo")
}

// RegistersService reports whether a type is what a gRPC service is registered with.
func RegistersService(typeName string) bool {
	return typeName == "google.golang.org/grpc.ServiceRegistrar" || typeName == "google.golang.org/grpc.Server"
}

// Reflection is the package of the gRPC service that describes the others. Its streams are over at once.
const Reflection = "google.golang.org/grpc/reflection"

// IsTimerChannel reports whether a field is the channel of a timer or ticker.
func IsTimerChannel(field string) bool { return field == "time.Timer.C" || field == "time.Ticker.C" }

var numericFlag = regexp.MustCompile(`^(flag|github\.com/spf13/pflag)\.(FlagSet\.)?(Duration|Int|Int32|Int64|Uint|Uint32|Uint64)(Var)?P?$`)

// DefinesFlag reports whether a function defines a command-line flag for a count or a duration.
func DefinesFlag(name string) bool {
	return strings.Contains(name, "flag.") && numericFlag.MatchString(name)
}

// DefaultTags are the keys of struct tags by which libraries for configuration give a field its default.
var DefaultTags = []string{"default", "envDefault", "env-default"}

// StreamMethods are the methods by which a value shows that it lives on after the call that gave it.
var StreamMethods = []string{"CloseSend", "Recv", "Stop", "Shutdown"}

// IsClient reports whether the methods of a package that take a context talk to another machine.
func IsClient(pkg string) bool { return isUnder(pkg, clientPackages) }

var clientPackages = []string{
	"github.com/jackc/pgx", "github.com/jmoiron/sqlx", "github.com/uptrace/bun", "go.mongodb.org/mongo-driver",
	"github.com/redis/go-redis", "github.com/go-redis/redis", "go.etcd.io/etcd/client", "github.com/segmentio/kafka-go",
	"github.com/aws/aws-sdk-go/service", "github.com/aws/aws-sdk-go-v2/service", "cloud.google.com/go", "github.com/minio/minio-go",
	"k8s.io/client-go/kubernetes", "k8s.io/client-go/dynamic", "sigs.k8s.io/controller-runtime/pkg/client",
	"github.com/docker/docker/client", "github.com/google/go-github",
}

// InStandardLibrary is [Standard] for where a module whose path has no dot must not be mistaken for Go's own.
func InStandardLibrary(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	_, found := slices.BinarySearch(standardRoots, first)
	return found
}

var standardRoots = strings.Fields(`archive bufio bytes cmp compress container context crypto database debug embed encoding errors
	expvar flag fmt go hash html image index io iter log maps math mime net os path plugin reflect regexp runtime slices sort strconv
	strings structs sync syscall testing text time unicode unique unsafe weak`)

// Once is the call that runs a function once in the life of its receiver.
const Once = "sync.Once.Do"

// WrapsWebAPI reports whether a package's methods that take a context and can fail send a request, with no timeout by default.
func WrapsWebAPI(pkg string) bool { return isUnder(pkg, webPackages) }

var webPackages = []string{
	"golang.org/x/oauth2", "github.com/coreos/go-oidc", "github.com/elastic/go-elasticsearch", "github.com/olivere/elastic",
	"github.com/sashabaranov/go-openai", "github.com/slack-go/slack", "github.com/Azure/azure-sdk-for-go",
}

// OnlyPrepares reports whether a client's method, by the convention of its name, gives a copy that is bound to a context, and sends nothing.
func OnlyPrepares(name string) bool {
	return Member(name) == "WithContext" || Member(name) == "Context"
}

// TidiesUp reports whether a function has one of the names that Go's convention keeps for stopping and cleaning up.
func TidiesUp(name string) bool {
	return slices.Contains([]string{"close", "stop", "shutdown", "kill", "rollback", "cleanup", "teardown", "terminate", "abort", "unlock", "release", "disconnect"}, strings.ToLower(Member(name)))
}

// TakesBack reports whether a function's name has a verb for undoing something.
func TakesBack(name string) bool {
	return hasWordAmong(Member(name), len(name), "abort", "cancel", "cleanup", "delete", "destroy", "purge", "refund", "release", "remove", "restore", "revert", "revoke", "undo")
}

// GrantsLeases reports whether a package is a client of a store in which a lock has a time to live.
func GrantsLeases(pkg string) bool { return isUnder(pkg, leasePackages) }

var leasePackages = []string{
	"github.com/redis", "github.com/go-redis", "github.com/gomodule/redigo", "github.com/go-redsync/redsync", "github.com/bsm/redislock",
	"github.com/valkey-io", "go.etcd.io/etcd", "github.com/hashicorp/consul", "cirello.io/dynamolock", "cirello.io/pglock",
}

// SetsUp reports whether a function's name begins with a verb for starting or setting up.
func SetsUp(name string) bool {
	return hasWordAmong(Member(name), 1, "init", "initialize", "initialise", "setup", "start", "configure", "bootstrap", "run", "serve", "open", "register")
}

// SignalsStop reports whether a function that gives a channel is named for an end or a request to stop.
func SignalsStop(name string) bool {
	return hasWordAmong(Member(name), len(name), "done", "quit", "stop", "stopped", "stopping", "closed", "closing", "close", "shutdown", "dying", "exit", "cancelled", "canceled")
}

// Subscribes reports whether a library's function or field is named for taking a callback that it runs for each message, event or tick.
func Subscribes(name string) bool {
	member := Member(name)
	return !hasWordAmong(member, len(member), "start", "stop", "shutdown", "close") && hasWordAmong(member, len(member),
		"subscribe", "consume", "consumer", "receive", "handle", "handler", "handlers", "on", "callback", "listener", "watch", "notify",
		"func", "job", "task", "schedule", "every", "poll", "until", "forever", "each", "walk", "process", "worker", "register")
}

var wordOfName = regexp.MustCompile(`[A-Z]?[a-z]+`)

// hasWordAmong reports whether one of the first n words of an identifier is one of these.
func hasWordAmong(identifier string, n int, words ...string) bool {
	return slices.ContainsFunc(wordOfName.FindAllString(identifier, n), func(word string) bool { return slices.Contains(words, strings.ToLower(word)) })
}

// Profiler is the package whose import adds the profiler's routes to the default mux.
const Profiler = "net/http/pprof"

// RoutesByDefault reports whether a name is that of the default mux, or of a function that adds a route to it.
func RoutesByDefault(name string) bool {
	return name == "net/http.Handle" || name == "net/http.HandleFunc" || name == "net/http.DefaultServeMux"
}

// IsDebugRoute reports whether a path is one of those that the profiler and expvar serve.
func IsDebugRoute(path string) bool { return strings.HasPrefix(path, "/debug/") }

// IsLocalURL reports whether a URL, or the start of one, names this machine.
func IsLocalURL(text string) bool {
	_, rest, isURL := strings.Cut(text, "://")
	host, _, _ := strings.Cut(rest, "/")
	return isURL && DialsAtOnce(host)
}

// PlacesServer reports whether a field says where a server listens, or what it serves.
func PlacesServer(field string) bool {
	return field == ServerAddress || field == ServerHandler
}
