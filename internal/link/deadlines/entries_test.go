package deadlines_test

import (
	"slices"
	"strings"
	"testing"
)

// The libraries are reduced to their signatures.
const frameworks = `
-- github.com/go-chi/chi --
type Router interface {
	http.Handler
	Use(...func(http.Handler) http.Handler)
	With(...func(http.Handler) http.Handler) Router
	Route(string, func(Router)) Router
	Group(func(Router)) Router
	Get(string, http.HandlerFunc)
}
type Mux struct{}
func NewRouter() *Mux { return nil }
func (*Mux) ServeHTTP(http.ResponseWriter, *http.Request) {}
func (*Mux) Route(string, func(Router)) Router { return nil }
func (*Mux) Use(...func(http.Handler) http.Handler) {}
func (*Mux) Mount(string, http.Handler) {}
func (*Mux) Method(string, string, http.Handler) {}
-- github.com/go-chi/chi/middleware --
func Timeout(time.Duration) func(http.Handler) http.Handler { return nil }
func Logger(next http.Handler) http.Handler { return next }
-- github.com/gin-gonic/gin --
type Context struct{ Request *http.Request; context.Context }
func (*Context) Next() {}
type HandlerFunc func(*Context)
type RouterGroup struct{}
type Engine struct{ RouterGroup }
func New() *Engine { return nil }
func (*RouterGroup) Use(...HandlerFunc) {}
func (*RouterGroup) Group(string, ...HandlerFunc) *RouterGroup { return nil }
func (*RouterGroup) GET(string, ...HandlerFunc) {}
-- github.com/labstack/echo --
type Context interface{ Request() *http.Request; SetRequest(*http.Request) }
type HandlerFunc func(Context) error
type MiddlewareFunc func(HandlerFunc) HandlerFunc
type Echo struct{}
type Group struct{}
func New() *Echo { return nil }
func (*Echo) Group(string, ...MiddlewareFunc) *Group { return nil }
func (*Group) POST(string, HandlerFunc, ...MiddlewareFunc) {}
-- github.com/gorilla/mux --
type Router struct{}
type Route struct{}
func NewRouter() *Router { return nil }
func (*Router) PathPrefix(string) *Route { return nil }
func (*Router) HandleFunc(string, func(http.ResponseWriter, *http.Request)) *Route { return nil }
func (*Route) Subrouter() *Router { return nil }
func (*Route) Methods(...string) *Route { return nil }
-- google.golang.org/grpc --
type Server struct{}
type UnaryServerInfo struct{}
type UnaryHandler func(context.Context, any) (any, error)
type ServerOption interface{}
func NewServer(...ServerOption) *Server { return nil }
func ChainUnaryInterceptor(...func(context.Context, any, *UnaryServerInfo, UnaryHandler) (any, error)) ServerOption { return nil }
-- github.com/spf13/cobra --
type Command struct{ Use string; RunE func(*Command, []string) error }
func (*Command) Context() context.Context { return nil }
-- main --
` + helpers + `
func slow(w http.ResponseWriter, r *http.Request) { db.PingContext(r.Context()) }
func brief(w http.ResponseWriter, r *http.Request) { ping(r.Context(), time.Second); time.Sleep(time.Second) }
func within(d time.Duration) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			ctx, cancel := context.WithTimeout(r.Context(), d)
			defer cancel()
			next.ServeHTTP(w, r.WithContext(ctx))
		})
	}
}
func spare() { http.HandleFunc("/spare", slow); http.HandleFunc("/spare", brief) } // so that every handler has a route
`

func TestEntryPoints(t *testing.T) {
	for name, c := range map[string]struct{ source, want string }{
		"mounts and a server's middleware": {`
			func add(m *http.ServeMux, name string, h http.HandlerFunc) { m.Handle("GET /"+name, h) }
			func main() {
				inner, outer := http.NewServeMux(), http.NewServeMux()
				add(inner, "a", slow)
				add(inner, "b", brief)
				outer.Handle("/v1/", http.StripPrefix("/v1", within(3*time.Second)(inner)))
				outer.HandleFunc("/c", slow)
				_ = &http.Server{Handler: within(9*time.Second)(outer)}
			}`,
			"GET /v1/a: 3s of 3s; GET /v1/b: 2s of 3s; /c: 9s of 9s",
		},
		"handlers that are types": {`
			type adapter func(*http.Request)
			func (a adapter) ServeHTTP(w http.ResponseWriter, r *http.Request) { a(r) }
			type limiter struct{ d time.Duration; next http.Handler }
			func (l *limiter) ServeHTTP(w http.ResponseWriter, r *http.Request) { within(l.d)(l.next).ServeHTTP(w, r) }
			func main() {
				http.Handle("/a", &limiter{3*time.Second, adapter(func(r *http.Request) { db.PingContext(r.Context()) })})
				http.Handle("/b", &limiter{4*time.Second, adapter(func(r *http.Request) { time.Sleep(time.Second) })})
			}`,
			"/a: 3s of 3s; /b: 1s of 4s",
		},
		"middleware that may skip its work": {`
			func auth(next http.HandlerFunc) http.HandlerFunc {
				return func(w http.ResponseWriter, r *http.Request) {
					if r.Close { next(w, r); return }
					time.Sleep(time.Second)
					ctx, cancel := context.WithTimeout(r.Context(), time.Minute)
					defer cancel()
					next(w, r.WithContext(ctx))
				}
			}
			func main() {
				m := http.NewServeMux()
				m.HandleFunc("/a", brief)
				http.ListenAndServe("", auth(m.ServeHTTP))
				http.HandleFunc("/b", auth(brief))
			}`,
			"/a: 3s of 1m0s; /b: 3s of 1m0s",
		},
		"a signal to reload": {
			`var signals struct{ SIGHUP os.Signal }; func main() { c := make(chan os.Signal, 1); signal.Notify(c, signals.SIGHUP); <-c; db.Ping(); http.HandleFunc("/", brief) }`,
			"/: 2s",
		},
		"chi": {`
			func main() {
				top, api := chi.NewRouter(), chi.NewRouter()
				top.Use(middleware.Logger, middleware.Timeout(time.Minute))
				api.Route("/users", func(r chi.Router) {
					r.Get("/", slow)
					r.With(within(time.Second)).Get("/{id}", slow)
					r.Group(func(r chi.Router) { r.Use(within(2*time.Second)); r.Get("/me", slow) })
					r.Group(func(r chi.Router) { if db == nil { r.Use(within(2*time.Second)) }; r.Get("/you", slow) })
				})
				top.Mount("/api", api)
				top.Method(http.MethodPut, "/x", http.HandlerFunc(brief))
			}`,
			"GET /api/users/: 1m0s of 1m0s; GET /api/users/{id}: 1s of 1s; GET /api/users/me: 2s of 2s; GET /api/users/you: 1m0s of 1m0s; PUT /x: 2s of 1m0s",
		},
		"gin": {`
			func limit(c *gin.Context) {
				ctx, cancel := context.WithTimeout(c.Request.Context(), 5*time.Second)
				defer cancel()
				c.Request = c.Request.WithContext(ctx)
				c.Next()
			}
			func auth(c *gin.Context) { time.Sleep(time.Second) }
			func query(c *gin.Context) { db.PingContext(c.Request.Context()) }
			func routes(g *gin.RouterGroup) { g.GET("/a", query); g.GET("/b", func(c *gin.Context) { db.PingContext(c) }) }
			func main() {
				e := gin.New()
				e.GET("/early", query)
				e.Use(limit)
				prefix := "/v1"
				routes(e.Group(prefix))
				e.GET("/late", query, auth)
			}`,
			"GET /early: no limit; GET /v1/a: 5s of 5s; GET /v1/b: unknown of 5s; GET /late: 6s of 5s",
		},
		"echo": {`
			func limit(next echo.HandlerFunc) echo.HandlerFunc {
				return func(c echo.Context) error {
					ctx, cancel := context.WithTimeout(c.Request().Context(), 5*time.Second)
					defer cancel()
					c.SetRequest(c.Request().WithContext(ctx))
					return next(c)
				}
			}
			func query(c echo.Context) error { return db.PingContext(c.Request().Context()) }
			func main() { g := echo.New().Group("/api"); g.POST("/a", query, limit); g.POST("/b", query) }`,
			"POST /api/a: 5s of 5s; POST /api/b: no limit",
		},
		"gorilla": {
			`func main() { mux.NewRouter().PathPrefix("/api").Subrouter().HandleFunc("/a", brief).Methods("GET", http.MethodHead) }`,
			"GET,HEAD /api/a: 2s",
		},
		"gRPC": {`
			type ShopServer interface{ Buy(context.Context) error }
			func RegisterShopServer(*grpc.Server, ShopServer) {}
			type shop struct{}
			func (shop) Buy(ctx context.Context) error { return db.PingContext(ctx) }
			func limit(ctx context.Context, req any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
				ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
				defer cancel()
				return next(ctx, req)
			}
			func main() { RegisterShopServer(grpc.NewServer(grpc.ChainUnaryInterceptor(limit)), shop{}) }`,
			"Shop/Buy: 5s of 5s",
		},
		"a handler with no route": {
			`var table = map[string]http.HandlerFunc{"x": func(w http.ResponseWriter, r *http.Request) { ping(r.Context(), time.Second) }}; func main() {}`,
			"main.table: 1s",
		},
		"command": {
			`var cmd = &cobra.Command{Use: "sync [dir]", RunE: func(c *cobra.Command, _ []string) error { return ping(c.Context(), time.Second) }}; func main() {}`,
			"command sync: 1s",
		},
		"worker": {
			`func work() { for range time.Tick(time.Hour) { ping(context.Background(), time.Second) } }; func main() { go work() }`,
			"worker main.work: 1s",
		},
		"shutdown": {`
			func run(ctx context.Context) {
				defer time.Sleep(time.Second)
				ping(ctx, time.Hour)
				<-ctx.Done()
				ping(ctx, time.Minute)
				ping(context.Background(), 10*time.Second)
			}
			func main() { ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt); run(ctx); time.Sleep(2*time.Second) }`,
			"shutdown of main: 13s",
		},
		"shutdown in a goroutine": {`
			func main() {
				signals := make(chan os.Signal, 1)
				signal.Notify(signals, os.Interrupt)
				go func() { <-signals; ping(context.Background(), 10*time.Second) }()
				http.ListenAndServe("", nil)
			}`,
			"shutdown of main: unknown",
		},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, e := range entriesOf(t, frameworks+c.source) {
				if e.Name != "command main" && e.Name != "/spare" {
					got = append(got, e.Name+": "+summary(e))
				}
			}
			slices.Sort(got)
			if want := slices.Sorted(strings.SplitSeq(c.want, "; ")); !slices.Equal(got, want) {
				t.Errorf("got  %q\nwant %q", got, want)
			}
		})
	}
}
