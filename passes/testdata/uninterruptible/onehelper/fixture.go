// Package onehelper has one file for the tests of its users, which does not make it a toolkit.
package onehelper

import "testing"

func Quiet(t testing.TB) Logger { return t }
