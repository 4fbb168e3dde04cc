package wrong

import "context"

// TotalSize adds up the sizes of the named files.
func TotalSize(ctx context.Context, names []string, size func(string) int) (int, error) {
	total := 0
	for _, name := range names {
		if ctx.Err() != nil {
			break // part of the sum is returned as the whole
		}
		total += size(name)
	}
	return total, nil
}
