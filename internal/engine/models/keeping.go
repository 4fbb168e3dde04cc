package models

import (
	"slices"
	"strings"
)

// KeepsNothing reports whether a call with no effect of its own is known to be done with its
// arguments when it returns, save for what its results hold.
func KeepsNothing(name string, m Model) bool {
	if m.Has(Declared) {
		return false // no promise of the user's says so
	}
	return m.Has(Quiet|Polls|Carries|Bound|Reads|Draws|Writes|Remote|Interrupts|Limits) ||
		PackageOf(name) == "database/sql" || slices.Contains(keepNothing, name)
}

var keepNothing = []string{
	"bufio.Scanner.Buffer", "bufio.Scanner.Bytes", "bufio.Scanner.Err", "bufio.Scanner.Split", "bufio.Scanner.Text",
	"encoding/json.Decoder.DisallowUnknownFields", "encoding/json.Decoder.More", "encoding/json.Decoder.UseNumber",
	"net/http.Request.AddCookie", "net/http.Request.SetBasicAuth", "net/http.Response.Cookies",
	"net/http/httputil.DumpRequest", "net/http/httputil.DumpRequestOut", "net/http/httputil.DumpResponse",
	"os/exec.Cmd.Environ", "os/exec.Cmd.String",
}

// IsPlainField reports whether a field of a request, response or command is data that the end of its context does not touch.
func IsPlainField(name string) bool {
	ofLibrary := strings.HasPrefix(name, "net/http.") || strings.HasPrefix(name, "os/exec.")
	return ofLibrary && slices.Contains([]string{"Header", "Trailer", "URL", "TLS", "Args", "Env", "ProcessState"}, Member(name))
}

// OnlyReports reports whether a call is known to return at once, having done no more than compute, log, or make or give an error.
func OnlyReports(name string) bool {
	switch m := Of(name); m.Effect {
	case NewError, Errorf, WrapError, Is, Err, Cause:
		return true
	case None:
		// A logger's way of giving up is in a package that is otherwise quiet.
		givesUp := strings.Contains(Member(name), "Fatal") || strings.Contains(Member(name), "Panic") || strings.HasPrefix(Member(name), "Exit")
		return m.Has(Quiet) && !givesUp
	}
	return false
}
