package sketch

import (
	"fmt"
	"slices"
	"strings"
)

// A Summary is what other packages get to know about a package. It is the
// engine's only fact. Functions are decoded one by one, when they are called.
type Summary struct {
	Names  []string // of functions, sorted
	Traits []Traits
	Code   [][]byte // empty where only the traits are known

	Fields []string  // sorted; fields whose users are all in Names
	Users  [][]int32 // for each field, indices in Names

	Strings []string // that Code refers to
}

// Traits are what is known of a function without looking into it.
type Traits uint16

// The traits.
const (
	NoReturn     Traits = 1 << iota
	ReadsContext        // it takes a context only to read its values
	Active              // it, or a function that it calls, waits, signals or starts work
	Busy                // it does so itself, or by one call, in a way that a caller can get wrong
	Direct              // it does so itself
	KeepsContext        // it puts a context in a field, or runs a function once for all callers
	GivesCancel         // it returns a cancel function
	Fails               // its only result is an error that is never nil
	MayExit             // it may never return, going by its name or that of a call on each of its paths; see MayNotReturn
	StartsFatal         // it gives a log entry that ends the program when it is sent
	Forwards            // it only passes its call on to one other function
)

// AFact marks a Summary as an analysis fact.
func (*Summary) AFact() {}

func (s *Summary) String() string {
	var names []string
	for i, name := range s.Names {
		if len(s.Code[i]) > 0 {
			names = append(names, name[strings.LastIndex(name, ".")+1:])
		}
	}
	return fmt.Sprintf("sketches(%s)", strings.Join(names, " "))
}

// An Entry is one function on its way into a Summary.
type Entry struct {
	Traits Traits
	Func   *Func // may be nil
}

// Summarise encodes functions, and for some fields the functions that use them.
func Summarise(entries map[string]Entry, users map[string][]string) *Summary {
	s := new(Summary)
	for name := range entries {
		s.Names = append(s.Names, name)
	}
	slices.Sort(s.Names)
	enc := encoder{index: map[string]int{}}
	for _, name := range s.Names {
		enc.buf = nil
		if f := entries[name].Func; f != nil {
			enc.function(f)
		}
		s.Traits = append(s.Traits, entries[name].Traits)
		s.Code = append(s.Code, enc.buf)
	}
	s.Strings = enc.strings
	for field := range users {
		s.Fields = append(s.Fields, field)
	}
	slices.Sort(s.Fields)
	for _, field := range s.Fields {
		var indices []int32
		for _, name := range users[field] {
			i, _ := slices.BinarySearch(s.Names, name)
			indices = append(indices, int32(i))
		}
		s.Users = append(s.Users, indices)
	}
	return s
}

// Lookup returns the traits of the named function and whether it has a sketch.
func (s *Summary) Lookup(name string) (traits Traits, sketched bool) {
	if i, ok := slices.BinarySearch(s.Names, name); ok {
		return s.Traits[i], len(s.Code[i]) > 0
	}
	return 0, false
}

// Func decodes the sketch of the named function, if there is one.
func (s *Summary) Func(name string) *Func {
	i, ok := slices.BinarySearch(s.Names, name)
	if !ok || len(s.Code[i]) == 0 {
		return nil
	}
	dec := decoder{buf: s.Code[i], strings: s.Strings}
	return dec.function(name)
}

// UsersOf returns all the functions that mention a field, if they are known.
func (s *Summary) UsersOf(field string) (names []string, ok bool) {
	i, ok := slices.BinarySearch(s.Fields, field)
	if ok {
		for _, user := range s.Users[i] {
			names = append(names, s.Names[user])
		}
	}
	return names, ok
}
