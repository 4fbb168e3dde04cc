// Package toolchain says which go commands this binary can work with.
package toolchain

import (
	"fmt"
	"go/version"
	"runtime"
	"strings"
)

// Rebuild is the advice for a binary that is older than the go command.
const Rebuild = "rebuild cancellint with this go command, by running go install for it again"

// Check takes the go command's GOVERSION.
func Check(goVersion string) error {
	theirs, ours := language(goVersion), language(runtime.Version())
	switch {
	case theirs == "":
		return nil
	case version.Compare(theirs, "go1.26") < 0: // it does not cache what a vet tool prints
		return fmt.Errorf("the go command is %s, and go1.26 or later is needed; upgrade it, or set GOTOOLCHAIN=go1.26.0", goVersion)
	case ours != "" && version.Compare(ours, theirs) < 0: // our type checker may not read its packages
		return fmt.Errorf("the go command is %s, and cancellint was built with %s; %s", goVersion, runtime.Version(), Rebuild)
	}
	return nil
}

// language returns "go1.26" for "go1.26.8 X:experiment", and "" for what is no version.
func language(goVersion string) string {
	release, _, _ := strings.Cut(goVersion, " ")
	return version.Lang(release)
}
