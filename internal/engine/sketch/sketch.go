// Package sketch defines the summary of a function: its control flow and the
// operations that can matter to cancellation, with types reduced to classes.
// A sketch refers to nothing in go/types or go/ssa, so it can travel as a fact.
package sketch

import "go/token"

// A Func is the sketch of one function or function literal.
type Func struct {
	Name     string
	Pos, End token.Pos // NoPos in a function from another package
	Results  []Class
	Operands []Instr // constants, parameters and the like: Reg -1, -2, ...
	Instrs   []Instr // Reg 1, 2, ...
	Blocks   []Block // in topological order, each loop contiguous
	Lits     []*Func

	// Writes has bit i set if the function assigns its ith captured variable.
	// The top bit stands for all later ones.
	Writes uint64
}

// A Block is the run Instrs[Start:End], ending in a transfer of control.
type Block struct {
	Start, End int32
	Succs      []int32
	LoopEnd    int32 // at the head of a loop: the first block after the loop
}

// A Reg names the result of an instruction. Zero is a value of no interest.
type Reg int32

// An Instr is one operation. The comment on each Op says what its fields hold.
type Instr struct {
	Op    Op
	Class Class // of the result
	Flags Flags
	Int   int64
	Name  string
	Outs  string // of a call: the Class of each result, a byte each
	Args  []Reg
	Pos   token.Pos
}

// At returns the instruction that defines r, which must not be zero.
func (f *Func) At(r Reg) *Instr {
	if r < 0 {
		return &f.Operands[-r-1]
	}
	return &f.Instrs[r-1]
}

// WritesCapture reports whether f may assign its ith captured variable.
func (f *Func) WritesCapture(i int) bool { return f.Writes&CaptureBit(i) != 0 }

// CaptureBit returns the bit of Func.Writes for the ith captured variable.
func CaptureBit(i int) uint64 { return 1 << min(i, 63) }

// Size returns the number of instructions in f and its literals.
func (f *Func) Size() int {
	n := len(f.Instrs)
	for _, lit := range f.Lits {
		n += lit.Size()
	}
	return n
}

// An Op is a kind of instruction.
type Op uint8

// Operands.
const (
	Nop     Op = iota
	Param      // Int: index, counting the receiver; Name: its type, if that carries a context
	Capture    // Int: index
	Const      // Int; for a string, its hash
	Zero       // nil, or the zero value of an aggregate
	Global     // Name; the result is its address
	FuncRef    // Name
	Literal    // Int: index in Lits; Args: captured variables
)

// Instructions without an effect.
const (
	Other     Op = iota + Literal + 1 // a computation that is not followed; Args: operands
	Bound                             // method value; Name; Args: receiver
	Alloc                             // Int: the Class of what is allocated; Name: its type, if named
	MakeChan                          // Args: capacity
	MakeGroup                         // map or slice; Args: a slice and what is appended to it
	FieldAddr                         // Name; Args: address
	Field                             // Name; Args: struct
	ElemAddr                          // Args: slice or array, index
	Elem                              // Args: map or iterator, key
	Load                              // Args: address
	Box                               // to an interface; Name: dynamic type; Int: 1 for a context that never ends
	Alias                             // the same value under another type
	Phi                               // Args: pairs of predecessor block and value
	Not                               //
	Compare                           // Int: token.EQL or token.LSS
	Arith                             // Int: the token, or Min
	Len                               // Int: 0 for len, 1 for cap
	More                              // whether a range over a map or string has another element
	Extract                           // Int: index; Args: tuple
	Tuple                             // Args: elements
)

// Instructions with an effect.
const (
	Store     Op = iota + Tuple + 1 // Args: address, value
	Put                             // Args: map, key, value
	Delete                          // Args: map, key
	Send                            // Args: channel, value
	Recv                            // Args: channel; the result is (value, ok) if CommaOk
	Close                           // Args: channel
	Select                          // Int: the number of cases; the result is (index, ok, received...)
	Case                            // one for each case, after its Select; Args: channel, and value if a send
	Call                            // Name, or Args[0] if dynamic; Args[1:]: receiver and arguments; Int: a bit for each operand of Errorf that %w takes
	Go                              // as Call
	Defer                           // as Call
	RunDefers                       //
	Iterate                         // range over a function; Args: iterator, body
	Leak                            // Args go where they cannot be followed

	Jump   //
	If     // Args: condition
	Return // Args: results
	Panic  //
)

// Min stands for the built-in function in an Arith.
const Min = int64(token.LEQ)

// Flags qualify an instruction.
type Flags uint16

// The flags.
const (
	Invoke       Flags = 1 << iota // a call through an interface
	CommaOk                        //
	NonBlocking                    // a select with a default
	Unused                         // a call whose last result, or a receive whose value, nothing reads
	Spread                         // a call whose variadic arguments stand one by one in Args
	Remote                         // a call of a generated gRPC client method
	Ranged                         // a receive made by a range statement
	Returned                       // a store that a return statement makes to a result
	Streams                        // a call whose first result is read after it returns, under its context
	Exits                          // a call that is known never to return
	MayNotReturn                   // a call that by convention never returns, such as Fatal of an interface; that proves nothing
	Fractional                     // a comparison of numbers that need not be whole
)

// A Class is as much of a type as the engine needs.
type Class uint8

// The classes.
const (
	Any Class = iota
	Bool
	Int
	Duration
	String
	Time
	Error
	Context
	Function
	CancelFunc
	Chan
	Conn     // a network connection or listener
	Response // an http.ResponseWriter
	Struct
	Pointer
	Interface
	Map
	Slice
)

// Scalar reports whether values of the class can refer to nothing else.
func (c Class) Scalar() bool { return Bool <= c && c <= Time }

// Callable reports whether the class is one of functions.
func (c Class) Callable() bool { return c == Function || c == CancelFunc }
