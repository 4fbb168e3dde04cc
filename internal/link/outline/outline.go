// Package outline reduces a package to what the link needs: the calls of each
// function, and where the contexts, functions, durations and clients that it
// passes come from. It reads syntax and types alone, so it is cheap for every function.
package outline

import (
	"bytes"
	"encoding/gob"
	"go/token"
)

// A Package is the outline of one package, without its tests.
// Its parts refer to one another by index, and the index 0 stands for none.
type Package struct {
	Path    string
	IsMain  bool
	Names   []string // of functions, types, fields and files; and texts
	Funcs   []Func
	Values  []Value // in the order in which each function works them out
	Regions []Region
	Embeds  []Embed
	Imports []string

	RoutesByDefault bool // it adds a route to the default mux, other than for debugging

	crashes []Crash // are not encoded
}

// A Ref is the index of a value. The value 0 is one of which nothing is known.
type Ref int32

// A Name is the index of a name.
type Name int32

// A Place is a stretch of one line.
type Place struct {
	File                    Name
	Line, Column, EndColumn int32

	pos token.Pos // is not encoded
}

// Pos returns the position of the place, in the process that made the outline.
func (p Place) Pos() token.Pos { return p.pos }

// A Func is a function, a function literal, or the code that sets a package variable.
type Func struct {
	Name       Name  // of a literal, that of the declaration round it
	Outer      int32 // of a literal
	Role       Role
	Exported   bool
	Fails      bool // its last result is an error
	IsVoid     bool // it has no result
	Generated  bool
	TakesTest  bool  // or the function round it does
	Intercepts bool  // the calls of a gRPC client
	Params     []Ref // without the receiver
	Results    []Ref
	At         Place
}

// A Role is what a function's signature or name says about who calls it.
type Role uint8

// The roles.
const (
	Plain      Role = iota
	Start           // main, init, or the code that sets a package variable
	Handler         // or middleware, or an interceptor
	Command         // of a command-line framework
	Reconciler      // of a controller
)

// An Embed is an embedded field, through which a type gets methods.
type Embed struct {
	Owner, Field, Type Name
	IsInterface        bool
}

// A Value is something that a function works out or does. The comment on each Op says what its fields hold.
type Value struct {
	Op     Op
	Class  Class
	Flags  Flags
	Name   Name
	Int    int64
	Base   Ref
	Args   []Ref
	Held   Ref // of a Call or Wait: the context that the function has at hand
	Func   int32
	Region int32
	At     Place
}

// An Op is a kind of value.
type Op uint8

// The operations.
const (
	Unknown  Op = iota
	Nil         //
	Param       // Name; Int: its index
	Number      // Int
	Setting     // a number that the user can set; Name; Base: its default
	Arith       // Int: the token, or Min or Max; Args
	Text        // Name
	Either      // any of Args; also a collection of them; Int: the line of the loop that carries it from Args[0] on; Base: its step, if it counts the passes
	FuncRef     // Name
	Closure     // Int: the index of the literal
	Method      // a method value; Name; Base: the receiver
	Box         // Base, of the type Name, as the interface that has the name Int
	Object      // a client or server of a library; Name: its type
	Load        // of the field or package variable Name; Base: the Object's, if it is one; Args: the Policy's, if it is one
	Store       // of Args[0], likewise
	Call        // of Name, with Base as the receiver, or else of Base; Int: the name of its interface; it stands for its first result
	Result      // Int: its index; Base: the call
	Wait        // a select or receive that blocks; Args: the Done call or the timer of each case, or 0; Name: their channels; Int: a bit for each that leaves
	Test        // of the error Base with ==, against the package variable Name
	Register    // of Base as the gRPC service Name; Args: a Text for each method

	// The rest tell how long things take, and what they are called. To the solver, their values are unknown.

	Joined      // the texts Args, with Name between them
	Environment // the variable that the text Base names, or a number that is parsed from it; Args: its default
	FromNow     // the time that lies the duration Base ahead
	Literal     // of a Policy or Router; Name: its type; Args: its Stores
	Receiver    // of a method of a Policy
	Send        // to the channel Name, or its closing; Int: 1 if that may block by itself
	Named       // the function Base runs the command Name
)

// Min and Max stand for the built-in functions in an Arith.
const (
	Min = int64(token.LEQ)
	Max = int64(token.GEQ)
)

// A Class is as much of a type as the link needs. A pointer or collection has the class of its element.
type Class uint8

// The classes.
const (
	Untracked Class = iota
	Context         // or a request, command or the like, which stands for its context
	Function
	Interface
	Amount // a count or a duration
	Client
	Error
	Router // of HTTP requests
	Policy // a struct with a duration or a handler in it
)

// Flags qualify a value.
type Flags uint32

// The flags.
const (
	Invoke     Flags = 1 << iota // a Call or Method through an interface
	Go                           // a Call in a go statement
	Defer                        // a Call in a defer statement
	Aftermath                    // it runs, or may run, because work under the context has failed or ended
	Remote                       // a Call of a generated gRPC client
	Fails                        // a Call whose last result is an error
	Escalates                    // a Call whose error makes the function leave
	Opens                        // a Call that gives a stream, a channel, a cancel function or a new object to keep
	HasUnit                      // a Number that is written with a unit of time, or a Param that is a time.Duration
	Carrier                      // a Context that is a request or the like
	Classified                   // an Error that errors.Is or the like tests for a timeout
	Declared                     // an Either of the literals that a variable, declared with no value, is given
	Local                        // a Call or Object with an address on this machine, or a server of the profiler
	Stops                        // a Call whose every failure, or whose Done case, ends its loop or function
	OfGin                        // a Param that is a *gin.Context
	Explained                    // a Call of Background, or a server, with a comment that says it is meant
	Lazy                         // a Call that runs only until a field or package variable is set
	NoOptions                    // a Call that passes nothing for a variadic list of functions
)

// A Region is a part of a function that may run other than once.
type Region struct {
	Kind      RegionKind
	Parent    int32
	Bound     Ref  // of a Counted loop, if it is a number
	IsCase    bool // an Arm of a select
	Leaves    bool // an Arm that ends the function
	Breaks    bool // an Arm that ends its loop
	OnFailure bool // an Arm that is taken on an error, or on a context's end
	At        Place
}

// A RegionKind says how a region runs.
type RegionKind uint8

// The kinds of region.
const (
	Choice  RegionKind = iota // at most one of the Arms in it runs
	Arm                       //
	Counted                   // a loop that a count, a collection or a condition ends
	Endless                   // a loop that only an error or a signal ends
)

// Encode returns the outline as bytes, which are the same for the same code.
func (p *Package) Encode() ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(p)
	return data.Bytes(), err
}

// Decode undoes [Package.Encode].
func Decode(data []byte) (*Package, error) {
	p := new(Package)
	return p, gob.NewDecoder(bytes.NewReader(data)).Decode(p)
}
