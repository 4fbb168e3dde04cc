package models

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Route says what a call does to a router. Path, Handler and Middleware count its arguments from 1, and 0 is none.
type Route struct {
	Action                    RouteAction
	Verb                      string // the HTTP method, if the call's name gives it
	VerbArg                   int
	Path, Handler, Middleware int
}

// A RouteAction is a kind of call on a router.
type RouteAction uint8

// The actions.
const (
	NoRoute  RouteAction = iota
	Handles              // it adds a route
	Mounts               // likewise, and takes its path off the requests that it passes on
	Uses                 // it adds middleware
	Branches             // it gives a group of routes, and passes that to its Handler if it has one
)

const (
	chi     = "github.com/go-chi/chi"
	gin     = "github.com/gin-gonic/gin"
	echo    = "github.com/labstack/echo"
	gorilla = "github.com/gorilla/mux"

	serveMux    = "net/http net/http.ServeMux"
	chiRouters  = chi + ".Mux " + chi + ".Router"
	ginRouters  = gin + ".Engine " + gin + ".RouterGroup " + gin + ".IRouter " + gin + ".IRoutes"
	echoRouters = echo + ".Echo " + echo + ".Group"

	verbs = "GET POST PUT PATCH DELETE HEAD OPTIONS CONNECT TRACE"
)

var routeRows = []struct {
	owners, members string
	Route
}{
	{serveMux, "Handle HandleFunc", Route{Action: Handles, Path: 1, Handler: 2}},

	{chiRouters, "Handle HandleFunc Get Post Put Patch Delete Head Options Connect Trace", Route{Action: Handles, Path: 1, Handler: 2}},
	{chiRouters, "Method MethodFunc", Route{Action: Handles, VerbArg: 1, Path: 2, Handler: 3}},
	{chiRouters, "Mount", Route{Action: Mounts, Path: 1, Handler: 2}},
	{chiRouters, "Use", Route{Action: Uses, Middleware: 1}},
	{chiRouters, "With", Route{Action: Branches, Middleware: 1}},
	{chiRouters, "Group", Route{Action: Branches, Handler: 1}},
	{chiRouters, "Route", Route{Action: Branches, Path: 1, Handler: 2}},

	{ginRouters, verbs + " Any", Route{Action: Handles, Path: 1, Middleware: 2}},
	{ginRouters, "Handle Match", Route{Action: Handles, VerbArg: 1, Path: 2, Middleware: 3}},
	{ginRouters, "Use", Route{Action: Uses, Middleware: 1}},
	{ginRouters, "Group", Route{Action: Branches, Path: 1, Middleware: 2}},

	{echoRouters, verbs + " Any", Route{Action: Handles, Path: 1, Handler: 2, Middleware: 3}},
	{echoRouters, "Add Match", Route{Action: Handles, VerbArg: 1, Path: 2, Handler: 3, Middleware: 4}},
	{echoRouters, "Use Pre", Route{Action: Uses, Middleware: 1}},
	{echoRouters, "Group", Route{Action: Branches, Path: 1, Middleware: 2}},

	{gorilla + ".Router", "Handle HandleFunc", Route{Action: Handles, Path: 1, Handler: 2}},
	{gorilla + ".Router", "Use", Route{Action: Uses, Middleware: 1}},
	{gorilla + ".Route", "Handler HandlerFunc", Route{Action: Handles, Handler: 1}},
	{gorilla + ".Router " + gorilla + ".Route", "Path PathPrefix", Route{Action: Branches, Path: 1}},
	{gorilla + ".Router " + gorilla + ".Route", "Methods", Route{Action: Branches, VerbArg: 1}},
	{gorilla + ".Route", "Subrouter", Route{Action: Branches}},
}

// routes is made on demand, since the process of a dependency never asks.
var routes = sync.OnceValue(func() map[string]Route {
	routes := map[string]Route{}
	for _, row := range routeRows {
		for owner := range strings.FieldsSeq(row.owners) {
			for member := range strings.FieldsSeq(row.members) {
				route := row.Route
				if verb := strings.ToUpper(member); slices.Contains(strings.Fields(verbs), verb) {
					route.Verb = verb
				}
				routes[owner+"."+member] = route
			}
		}
	}
	return routes
})

var majorVersion = regexp.MustCompile(`/v\d+\b`)

// Unversioned returns a name without the major version in its import path.
func Unversioned(name string) string {
	if !strings.Contains(name, "/v") {
		return name
	}
	return majorVersion.ReplaceAllString(name, "")
}

// RouteOf returns what the named function does to a router.
func RouteOf(name string) Route { return routes()[Unversioned(name)] }

var routerTypes = strings.Fields("net/http.ServeMux " + chiRouters + " " + ginRouters + " " + echoRouters + " " + gorilla + ".Router " + gorilla + ".Route")

// IsRouter reports whether a type is a router, or a group of its routes.
func IsRouter(typeName string) bool { return slices.Contains(routerTypes, Unversioned(typeName)) }

// IsGin reports whether a name belongs to gin. Its middleware are handlers that run in turn, and apply only to later routes.
func IsGin(name string) bool { return PackageOf(name) == gin }

// The calls by which middleware passes a request on, or changes it.
const (
	GinNext        = gin + ".Context.Next"
	EchoSetRequest = echo + ".Context.SetRequest"
	StripPrefix    = "net/http.StripPrefix"
	ServerHandler  = HTTPServer + ".Handler"
)

// A Timeout is a library's middleware that limits a request.
type Timeout struct {
	Field    string // of its argument, if that is not the duration itself
	Abandons bool   // it answers when time is up, while the handler runs on
}

var timeouts = map[string]Timeout{
	"net/http.TimeoutHandler":                     {Abandons: true},
	chi + "/middleware.Timeout":                   {},
	echo + "/middleware.ContextTimeout":           {},
	echo + "/middleware.ContextTimeoutWithConfig": {Field: "Timeout"},
	echo + "/middleware.TimeoutWithConfig":        {Field: "Timeout", Abandons: true},
}

// TimeoutOf returns how the middleware that the named function makes limits a request.
func TimeoutOf(name string) (Timeout, bool) {
	timeout, ok := timeouts[Unversioned(name)]
	return timeout, ok
}

// NewRemoteServer is the call that makes a gRPC server.
const NewRemoteServer = "google.golang.org/grpc.NewServer"

// Intercepts reports whether a function makes the option that gives a gRPC server its interceptors, for streams or for plain calls.
func Intercepts(name string, streams bool) bool {
	kind := "Unary"
	if streams {
		kind = "Stream"
	}
	return name == "google.golang.org/grpc."+kind+"Interceptor" || name == "google.golang.org/grpc.Chain"+kind+"Interceptor"
}

// CommandName returns the field that names a command, in a literal of a type; or "" if that is no command.
func CommandName(typeName string) string {
	switch Unversioned(typeName) {
	case "github.com/spf13/cobra.Command":
		return "Use"
	case "github.com/urfave/cli.Command", "github.com/urfave/cli.App":
		return "Name"
	}
	return ""
}

// RunsCommand reports whether a field of a command holds the function that does its work.
func RunsCommand(field string) bool { return field == "Run" || field == "RunE" || field == "Action" }

// GinFallback is the field that makes gin's own context end with its request.
const GinFallback = gin + ".Engine.ContextWithFallback"
