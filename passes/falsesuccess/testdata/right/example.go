package right

import "context"

// TotalSize adds up the sizes of the named files.
func TotalSize(ctx context.Context, names []string, size func(string) int) (int, error) {
	total := 0
	for _, name := range names {
		if err := ctx.Err(); err != nil {
			return 0, err // the caller learns that there is no sum
		}
		total += size(name)
	}
	return total, nil
}
