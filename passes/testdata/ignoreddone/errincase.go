package ignoreddone

// A missing return is one defect, though the check also falls through.

import "context"

func MergeSegments(ctx context.Context, segments []string, merge func(string)) error {
	for _, s := range segments {
		select {
		case <-ctx.Done():
			ctx.Err() // want `is thrown away.*ignoreddone`
		default:
		}
		merge(s)
	}
	return nil
}

func MergeSegmentsFixed(ctx context.Context, segments []string, merge func(string)) error {
	for _, s := range segments {
		select {
		case <-ctx.Done():
			return ctx.Err()
		default:
		}
		merge(s)
	}
	return nil
}
