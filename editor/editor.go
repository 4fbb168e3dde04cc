// Package editor gives the user's models to the gopls that "cancellint gopls" builds, which cannot import our internal packages.
package editor

import (
	"crypto/sha256"
	"fmt"

	"github.com/cancellint/cancellint/internal/command/bundle"
	"github.com/cancellint/cancellint/internal/command/settings"
)

// ReadModels puts in force the models of the settings file that governs the absolute directory dir, if there is one.
// It must come before any analysis.
func ReadModels(dir string) error {
	file, err := settings.Find(dir)
	if file == "" {
		return err
	}
	all, err := settings.Read(file)
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	set, err := settings.Models(all)
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	set.Declare()
	// Of all that we control, only the names of analyzers are in gopls's cache key.
	bundle.Engine.Name += fmt.Sprintf("%.8x", sha256.Sum256([]byte(set.String())))
	return nil
}
