package lower

import (
	"go/constant"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

func (f *function) call(instr ssa.CallInstruction) sketch.Instr {
	common := instr.Common()
	in := sketch.Instr{Op: sketch.Call, Args: make([]sketch.Reg, 1, len(common.Args)+2), Pos: common.Pos()}
	switch instr := instr.(type) {
	case *ssa.Go:
		in.Op, in.Pos = sketch.Go, instr.Pos()
	case *ssa.Defer:
		if in.Op, in.Pos = sketch.Defer, instr.Pos(); instr.DeferStack != nil && isRangeBody(f.fn) {
			return f.op(sketch.Leak, append([]ssa.Value{common.Value}, common.Args...)...)
		}
	case *ssa.Call:
		if builtin, ok := common.Value.(*ssa.Builtin); ok {
			if in, ok := f.builtin(builtin.Name(), common.Args); ok {
				return in
			}
		}
		if len(common.Args) == 1 {
			if body, ok := common.Args[0].(*ssa.MakeClosure); ok && isRangeBody(body.Fn.(*ssa.Function)) {
				return f.op(sketch.Iterate, common.Value, body)
			}
		}
	}
	f.callee(&in, common)
	in.Flags |= f.fates[common.Pos()]
	args := common.Args
	if n := len(args); n > 0 {
		if spread, ok := variadics(args[n-1]); ok {
			args = append(args[:n-1:n-1], spread...)
			in.Flags |= sketch.Spread
		}
	}
	for _, arg := range args {
		in.Args = append(in.Args, f.reg(arg))
	}
	if strings.HasSuffix(in.Name, ".Errorf") && len(args) > 0 {
		in.Int = wrapped(args[0])
	}
	f.results(&in, instr)
	return in
}

func isRangeBody(fn *ssa.Function) bool { return fn.Synthetic == "range-over-func yield" }

func (f *function) callee(in *sketch.Instr, common *ssa.CallCommon) {
	if common.IsInvoke() {
		in.Flags, in.Name = sketch.Invoke, f.methodName(common.Method, common.Value.Type())
		in.Args = append(in.Args, f.reg(common.Value))
	} else if builtin, ok := common.Value.(*ssa.Builtin); ok {
		in.Name = builtin.Name()
	} else if fn, ok := common.Value.(*ssa.Function); !ok || fn.Object() == nil {
		in.Args[0] = f.reg(common.Value)
	} else if obj := fn.Object().(*types.Func); obj.Signature().Recv() != nil {
		in.Name = f.methodName(obj, common.Args[0].Type())
	} else {
		in.Name = f.FuncName(obj)
	}
	if common.IsInvoke() && IsRemote(common.Signature()) {
		in.Flags |= sketch.Remote
	}
}

// IsRemote reports whether a signature is that of a generated gRPC client's method.
func IsRemote(sig *types.Signature) bool {
	if !sig.Variadic() {
		return false
	}
	options, ok := sig.Params().At(sig.Params().Len() - 1).Type().(*types.Slice)
	return ok && TypeName(options.Elem()) == "google.golang.org/grpc.CallOption"
}

// methodName gives the methods of every kind of context the same names.
func (f *function) methodName(method *types.Func, recv types.Type) string {
	switch name := method.Name(); name {
	case "Done", "Err", "Value", "Deadline":
		if f.ClassOf(recv) == sketch.Context {
			return "context.Context." + name
		}
	}
	return f.FuncName(method)
}

func (f *function) results(in *sketch.Instr, instr ssa.CallInstruction) {
	results := instr.Common().Signature().Results()
	outs := make([]byte, results.Len())
	for i := range outs {
		outs[i] = byte(f.ClassOf(results.At(i).Type()))
	}
	in.Outs = string(outs)
	if len(outs) > 0 && (isStream(results.At(0).Type()) || f.opensFeed(instr.Common())) {
		in.Flags |= sketch.Streams
	}
	last := len(outs) - 1
	if last == 0 {
		last = -1
	}
	if v := instr.Value(); v == nil || !isRead(v, last) {
		in.Flags |= sketch.Unused
	}
}

// opensFeed reports whether a method of an interface takes a context, and gives something that is only to be read:
// a channel to receive from, or a reader to close.
func (f *function) opensFeed(call *ssa.CallCommon) bool {
	if !call.IsInvoke() || len(call.Args) == 0 || f.ClassOf(call.Args[0].Type()) != sketch.Context {
		return false
	}
	result := call.Signature().Results().At(0).Type()
	if ch, ok := result.Underlying().(*types.Chan); ok {
		return ch.Dir() != types.SendOnly && f.ClassOf(ch.Elem()) != sketch.Error
	}
	reader, ok := result.Underlying().(*types.Interface)
	return ok && reader.NumMethods() == 2 && reader.Method(0).Name() == "Close" && reader.Method(1).Name() == "Read"
}

func (f *function) builtin(name string, args []ssa.Value) (sketch.Instr, bool) {
	switch name {
	case "close":
		return f.op(sketch.Close, args...), true
	case "delete":
		return f.op(sketch.Delete, args...), true
	case "len", "cap":
		in := f.op(sketch.Len, args...)
		if name == "cap" {
			in.Int = 1
		}
		return in, true
	case "append":
		if spread, ok := variadics(args[len(args)-1]); ok {
			args = append(args[:1:1], spread...)
		}
		return f.op(sketch.MakeGroup, args...), true
	case "min":
		if len(args) == 2 {
			in := f.op(sketch.Arith, args...)
			in.Int = sketch.Min
			return in, true
		}
	case "copy", "recover":
		return sketch.Instr{}, false
	}
	return f.op(sketch.Other, args...), true
}

// variadics returns the arguments that the compiler packed into the slice v.
func variadics(v ssa.Value) (args []ssa.Value, ok bool) {
	slice, ok := v.(*ssa.Slice)
	if !ok || !packsVariadics(slice) {
		return nil, false
	}
	for _, user := range *slice.X.Referrers() {
		if slot, ok := user.(*ssa.IndexAddr); ok {
			args = append(args, (*slot.Referrers())[0].(*ssa.Store).Val)
		}
	}
	return args, true
}

// packsVariadics reports whether instr only builds a slice of variadic arguments.
func packsVariadics(instr any) bool {
	switch v := instr.(type) {
	case *ssa.Alloc:
		return v.Comment == "varargs" && isArray(v)
	case *ssa.Slice:
		alloc, ok := v.X.(*ssa.Alloc)
		return ok && packsVariadics(alloc)
	case *ssa.IndexAddr:
		alloc, ok := v.X.(*ssa.Alloc)
		return ok && packsVariadics(alloc)
	case *ssa.Store:
		slot, ok := v.Addr.(*ssa.IndexAddr)
		return ok && packsVariadics(slot)
	}
	return false
}

func isArray(v *ssa.Alloc) bool {
	_, ok := v.Type().Underlying().(*types.Pointer).Elem().(*types.Array)
	return ok
}

// wrapped returns a bit for each argument after a format string that a %w
// takes, the first being bit 0. All are set if the format cannot be followed.
func wrapped(format ssa.Value) (mask int64) {
	c, ok := format.(*ssa.Const)
	if !ok || c.Value == nil || c.Value.Kind() != constant.String {
		return -1
	}
	verbs := strings.Split(strings.ReplaceAll(constant.StringVal(c.Value), "%%", ""), "%")[1:]
	for i, verb := range verbs {
		switch verb = strings.TrimLeft(verb, "+-# 0123456789."); {
		case strings.HasPrefix(verb, "["), strings.HasPrefix(verb, "*"):
			return -1
		case strings.HasPrefix(verb, "w"):
			mask |= 1 << i
		}
	}
	return mask
}
