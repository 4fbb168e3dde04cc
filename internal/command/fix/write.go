package fix

import (
	"bytes"
	"errors"
	"io"
	"os"
)

// Writable returns the reason why a file must not be written, or nil.
func Writable(file string) error {
	info, err := os.Stat(file)
	if err != nil {
		return err
	}
	if info.Mode().Perm()&0o222 == 0 { // which does not stop root
		return errors.New("it is read-only")
	}
	f, err := os.OpenFile(file, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return f.Close()
}

// Write makes the change on disk, and undoes it if that fails. It writes in place,
// since a new file would not have the old one's owner, hard links or access lists.
func (c Change) Write() (err error) {
	f, err := os.OpenFile(c.File, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	switch found, err := io.ReadAll(f); {
	case err != nil:
		return err
	case bytes.Equal(found, c.After):
		return nil // it was written under another of its names
	case !bytes.Equal(found, c.Before):
		return errChanged
	}
	// The file grows first, so that a full disk shows before any of it is overwritten.
	if len(c.After) > len(c.Before) {
		if _, err := f.Write(c.After[len(c.Before):]); err != nil {
			return errors.Join(err, f.Truncate(int64(len(c.Before))))
		}
	}
	if err := overwrite(f, c.After); err != nil {
		return errors.Join(err, overwrite(f, c.Before))
	}
	return nil
}

func overwrite(f *os.File, content []byte) error {
	if _, err := f.WriteAt(content, 0); err != nil {
		return err
	}
	return f.Truncate(int64(len(content)))
}
