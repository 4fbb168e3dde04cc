package onehelper

import "testing"

// A test file does not count as a second helper.
func TestQuiet(t *testing.T) { Quiet(t) }
