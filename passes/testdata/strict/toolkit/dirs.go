package toolkit

import "testing"

func InTempDir(t *testing.T) { t.Chdir(t.TempDir()) }
