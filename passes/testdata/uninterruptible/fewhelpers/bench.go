package fewhelpers

import "testing"

func Measure(f func(*testing.B)) int64 { return testing.Benchmark(f).NsPerOp() }
