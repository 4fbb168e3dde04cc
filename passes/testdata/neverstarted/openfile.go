package neverstarted

// A refusal is passed on, and the file that the task would close stays open.

import (
	"os"

	"example.com/shapes/neverstarted/lib"
)

func Ingest(crew *lib.Crew, path string, parse func(*os.File)) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	return crew.Assign(func() { // want `never closed.*neverstarted`
		defer f.Close()
		parse(f)
	})
}

func IngestFixed(crew *lib.Crew, path string, parse func(*os.File)) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	err = crew.Assign(func() { defer f.Close(); parse(f) })
	if err != nil {
		f.Close()
	}
	return err
}
