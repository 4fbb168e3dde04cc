package withheld

import "os"

// The return still needs the file.
func ReturnUsesTheFile(path string, valid func() bool, use func(*os.File)) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	if !valid() {
		return f.Sync() // want `neverstarted`
	}
	go func() {
		defer f.Close()
		use(f)
	}()
	return nil
}
