//go:build !unix

package meter

import "time"

// cpuTime is not known here, so the figure is left out.
func cpuTime() time.Duration { return 0 }
