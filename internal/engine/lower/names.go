package lower

import (
	"go/types"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// Names gives functions, fields and variables the names by which sketches
// refer to them: path.Func, path.Type.Method, path.Type.field and path.variable.
type Names struct {
	names   map[types.Object]string
	objects map[string]types.Object
	classes map[types.Type]sketch.Class
}

// NewNames returns Names for the objects of one package and its imports.
func NewNames() *Names {
	return &Names{
		names:   map[types.Object]string{},
		objects: map[string]types.Object{},
		classes: map[types.Type]sketch.Class{},
	}
}

// Object returns what a name was given to, or nil.
func (n *Names) Object(name string) types.Object { return n.objects[name] }

// FuncName returns the name of a function or method.
func (n *Names) FuncName(fn *types.Func) string {
	var owner types.Type
	if recv := fn.Origin().Signature().Recv(); recv != nil {
		owner = recv.Type()
	}
	return n.name(fn.Origin(), owner)
}

// GlobalName returns the name of a package variable.
func (n *Names) GlobalName(v *types.Var) string { return n.name(v, nil) }

func (n *Names) name(obj types.Object, owner types.Type) string {
	name, ok := n.names[obj]
	if !ok {
		member := obj.Name()
		if owner != nil {
			member = "." + member
			if named := namedOf(owner); named != nil {
				member = named.Obj().Name() + member
			}
		}
		name = models.Name(PathOf(obj.Pkg()), member)
		// Fields of unnamed and local types can clash.
		for _, field := obj.(*types.Var); field && n.objects[name] != nil; {
			name = strings.TrimSuffix(name, obj.Name()) + "." + obj.Name()
		}
		n.names[obj], n.objects[name] = name, obj
	}
	return name
}

// TypeName returns the prefix of the names of a type's methods, or "".
func TypeName(t types.Type) string {
	if named := namedOf(t); named != nil {
		return models.Name(PathOf(named.Obj().Pkg()), named.Obj().Name())
	}
	return ""
}

// Request is the name of the type that brings a handler its context.
const Request = "net/http.Request"

// IsRequest reports whether t is Request or a pointer to it.
func IsRequest(t types.Type) bool {
	named := namedOf(t)
	return named != nil && named.Obj().Name() == "Request" && TypeName(t) == Request
}

// IsRouterContext reports whether t is what a framework gives a handler in place of a response and a request.
func IsRouterContext(t types.Type) bool {
	named := namedOf(t)
	return named != nil && named.Obj().Name() == "Context" && models.IsRouterContext(TypeName(t))
}

// isStream reports whether t is a response, a query's rows or a gRPC client's stream.
func isStream(t types.Type) bool {
	named := namedOf(t)
	if named == nil {
		return false
	}
	if methods, ok := named.Underlying().(*types.Interface); ok {
		for method := range methods.Methods() {
			if method.Name() == "CloseSend" && PathOf(method.Pkg()) == "google.golang.org/grpc" {
				return true
			}
		}
	}
	name, path := named.Obj().Name(), PathOf(named.Obj().Pkg())
	return path == "net/http" && name == "Response" || models.HasLazyRows(path) && (name == "Rows" || name == "Row")
}

// PathOf returns the import path of a package, wherever it is vendored.
func PathOf(pkg *types.Package) string {
	if pkg == nil {
		return ""
	}
	path := pkg.Path()
	if i := strings.LastIndex("/"+path, "/vendor/"); i >= 0 {
		return path[i+len("vendor/"):]
	}
	return path
}

func namedOf(t types.Type) *types.Named {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, _ := types.Unalias(t).(*types.Named)
	return named
}

// ClassOf reduces a type to its class.
func (n *Names) ClassOf(t types.Type) sketch.Class {
	t = types.Unalias(t)
	named := namedOf(t)
	if named == nil {
		return classOfShape(t)
	}
	class, ok := n.classes[named]
	if !ok {
		class = classOfNamed(named)
		n.classes[named] = class
	}
	if _, pointer := t.(*types.Pointer); pointer {
		if types.IsInterface(named) || class != sketch.Context && class != sketch.Conn {
			return sketch.Pointer
		}
	} else if _, ok := named.Underlying().(*types.Struct); ok && class != sketch.Time {
		return sketch.Struct
	}
	return class
}

var wellKnown = map[string]sketch.Class{
	".error":                  sketch.Error,
	"time.Duration":           sketch.Duration,
	"time.Time":               sketch.Time,
	"context.CancelFunc":      sketch.CancelFunc,
	"context.CancelCauseFunc": sketch.CancelFunc,
	"net/http.ResponseWriter": sketch.Response,
}

func classOfNamed(t *types.Named) sketch.Class {
	if class, ok := wellKnown[TypeName(t)]; ok {
		return class
	}
	has := func(methods ...string) bool {
		for _, name := range methods {
			obj, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
			if _, ok := obj.(*types.Func); !ok {
				return false
			}
		}
		return true
	}
	switch {
	case has("Deadline", "Done", "Err", "Value") && givesChannel(t, "Done"):
		return sketch.Context
	case has("SetReadDeadline", "LocalAddr"), has("Accept", "Addr", "Close"):
		return sketch.Conn
	}
	return classOfShape(t.Underlying())
}

func classOfShape(t types.Type) sketch.Class {
	switch t := t.(type) {
	case *types.Basic:
		switch info := t.Info(); {
		case info&types.IsBoolean != 0:
			return sketch.Bool
		case info&types.IsNumeric != 0:
			return sketch.Int
		case info&types.IsString != 0:
			return sketch.String
		}
	case *types.Signature:
		return sketch.Function
	case *types.Chan:
		return sketch.Chan
	case *types.Struct:
		return sketch.Struct
	case *types.Pointer:
		return sketch.Pointer
	case *types.Interface:
		return sketch.Interface
	case *types.Map:
		return sketch.Map
	case *types.Slice, *types.Array:
		return sketch.Slice
	}
	return sketch.Any
}

// TwinSuffixes are what the name of a function's twin adds to its own.
var TwinSuffixes = []string{"Context", "WithContext", "Ctx"}

// ContextTwin returns the name of the function or method that, by Go's convention, does under a context what fn does without; or "".
func ContextTwin(fn *types.Func) string {
	if fn == nil || fn.Pkg() == nil {
		return ""
	}
	for _, suffix := range TwinSuffixes {
		twin := fn.Pkg().Scope().Lookup(fn.Name() + suffix)
		if recv := fn.Signature().Recv(); recv != nil {
			twin, _, _ = types.LookupFieldOrMethod(recv.Type(), true, fn.Pkg(), fn.Name()+suffix)
		}
		if twin, ok := twin.(*types.Func); ok && twin.Signature().Params().Len() == fn.Signature().Params().Len()+1 {
			return twin.Name()
		}
	}
	return ""
}

// givesChannel tells a context from the look-alikes of workflow engines, whose Done is no Go channel.
func givesChannel(t types.Type, method string) bool {
	selection, _ := types.LookupSelection(t, true, nil, method)
	sig, ok := selection.Type().(*types.Signature)
	return ok && sig.Results().Len() == 1 && classOfShape(sig.Results().At(0).Type().Underlying()) == sketch.Chan
}
