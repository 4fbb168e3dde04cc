//go:build another

package tagged

var errors []string
