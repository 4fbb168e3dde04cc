package falsesuccess

// A walk that is ended with SkipAll returns nil.

import (
	"context"
	"io/fs"
)

func ListFiles(ctx context.Context, root fs.FS) ([]string, error) {
	var found []string
	err := fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		if ctx.Err() != nil {
			return fs.SkipAll // want `ended with SkipAll.*falsesuccess`
		}
		found = append(found, path)
		return err
	})
	return found, err
}

func ListFilesFixed(ctx context.Context, root fs.FS) ([]string, error) {
	var found []string
	err := fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		found = append(found, path)
		return err
	})
	return found, err
}
