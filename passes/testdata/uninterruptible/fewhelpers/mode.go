package fewhelpers

import "testing"

func Offline() bool { return testing.Testing() }
