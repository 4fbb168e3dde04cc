package modeltest

import (
	"context"
	"net/http"
	"net/http/httptest"
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/go-chi/chi/v5"
	chimiddleware "github.com/go-chi/chi/v5/middleware"
	"github.com/labstack/echo/v4"

	"github.com/cancellint/cancellint/internal/engine/models"
)

func nameOf[T any]() string {
	t := reflect.TypeFor[T]()
	return models.Name(t.PkgPath(), t.Name())
}

func newGin() *gin.Engine {
	gin.SetMode(gin.TestMode)
	return gin.New()
}

func serveOnce(ctx context.Context, h http.Handler) {
	h.ServeHTTP(httptest.NewRecorder(), httptest.NewRequestWithContext(ctx, http.MethodGet, "/", nil))
}

func TestRouterContextStandsForItsRequest(t *testing.T) {
	for name, route := range map[string]func(handle func(context.Context)) http.Handler{
		nameOf[gin.Context](): func(handle func(context.Context)) http.Handler {
			engine := newGin()
			engine.GET("/", func(c *gin.Context) { handle(c.Request.Context()) })
			return engine
		},
		nameOf[echo.Context](): func(handle func(context.Context)) http.Handler {
			e := echo.New()
			e.GET("/", func(c echo.Context) error { handle(c.Request().Context()); return nil })
			return e
		},
	} {
		t.Run(name, func(t *testing.T) {
			if !models.IsRouterContext(name) || !models.IsRouterRequest(name+".Request") {
				t.Error("it is not modelled as holding a request")
			}
			var err error
			serveOnce(endedContext(t), route(func(ctx context.Context) { err = ctx.Err() }))
			if err == nil {
				t.Error("the handler did not see its request end")
			}
		})
	}
}

func TestGinsOwnContextEndsOnlyWithFallback(t *testing.T) {
	if models.Owner(models.GinFallback) != nameOf[gin.Engine]() {
		t.Fatalf("%s is no field of the engine", models.GinFallback)
	}
	for _, fallback := range []bool{false, true} {
		engine := newGin()
		reflect.ValueOf(engine).Elem().FieldByName(models.Member(models.GinFallback)).SetBool(fallback)
		ends := !fallback
		engine.GET("/", func(c *gin.Context) { ends = c.Done() != nil || c.Err() != nil })
		if serveOnce(endedContext(t), engine); ends != fallback {
			t.Errorf("with the fallback %t, the context ends: %t", fallback, ends)
		}
	}
}

func TestWhichTimeoutMiddlewareLeavesItsHandlerRunning(t *testing.T) {
	const limit, work = time.Second, time.Minute
	for name, wrap := range map[string]func(http.Handler) http.Handler{
		"github.com/go-chi/chi/v5/middleware.Timeout": chimiddleware.Timeout(limit),
		"net/http.TimeoutHandler":                     func(h http.Handler) http.Handler { return http.TimeoutHandler(h, limit, "") },
	} {
		t.Run(name, func(t *testing.T) {
			model, known := models.TimeoutOf(name)
			if !known {
				t.Fatal("it has no model")
			}
			synctest.Test(t, func(t *testing.T) {
				start, finished := time.Now(), make(chan struct{})
				serveOnce(t.Context(), wrap(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
					defer close(finished)
					if deadline, _ := r.Context().Deadline(); deadline.Sub(start) != limit {
						t.Errorf("the handler's deadline is %v away, want %v", deadline.Sub(start), limit)
					}
					time.Sleep(work)
				})))
				if took := time.Since(start); (took < work) != model.Abandons {
					t.Errorf("it answered after %v, but its model has Abandons = %t", took, model.Abandons)
				}
				<-finished
			})
		})
	}
}

func TestChisGettersWorkUnderAnEndedContext(t *testing.T) {
	expectTraits(t, "github.com/go-chi/chi/v5/middleware.GetReqID", models.Quiet)
	expectTraits(t, "github.com/go-chi/chi/v5.RouteContext", models.Quiet)
	var id string
	var route *chi.Context
	router := chi.NewRouter()
	router.With(chimiddleware.RequestID).Get("/", func(_ http.ResponseWriter, r *http.Request) {
		id, route = chimiddleware.GetReqID(r.Context()), chi.RouteContext(r.Context())
	})
	if serveOnce(endedContext(t), router); id == "" || route == nil {
		t.Errorf("got the request ID %q and the route %v", id, route)
	}
}

func TestRouteModelsFitTheRouters(t *testing.T) {
	isText := func(t reflect.Type) bool { return t.Kind() == reflect.String }
	isHandler := func(t reflect.Type) bool { return t.Kind() == reflect.Func || t == reflect.TypeFor[http.Handler]() }
	areHandlers := func(t reflect.Type) bool { return t.Kind() == reflect.Slice && isHandler(t.Elem()) }
	for name, router := range map[string]any{
		nameOf[chi.Mux](): new(chi.Mux), nameOf[gin.RouterGroup](): new(gin.RouterGroup), nameOf[echo.Echo](): new(echo.Echo), nameOf[echo.Group](): new(echo.Group),
	} {
		modelled := 0
		for method := range reflect.TypeOf(router).Methods() {
			route := models.RouteOf(name + "." + method.Name)
			if route.Action == models.NoRoute {
				continue
			}
			modelled++
			fits := func(i int, is func(reflect.Type) bool) bool {
				return i == 0 || i < method.Type.NumIn() && is(method.Type.In(i))
			}
			if !fits(route.Path, isText) || !fits(route.Handler, isHandler) || !fits(route.Middleware, areHandlers) {
				t.Errorf("the model %+v does not fit %s.%s, which is a %s", route, name, method.Name, method.Type)
			}
		}
		if modelled == 0 {
			t.Errorf("no method of %s has a model", name)
		}
	}
}
