package falsesuccess

// The result says that it is partial.

import "context"

type Hits struct {
	Items []string
	Cut   bool
}

func Search(ctx context.Context, shards []func() (string, error)) (Hits, error) {
	var h Hits
	for _, shard := range shards {
		if ctx.Err() != nil {
			h.Cut = true
			return h, nil
		}
		item, err := shard()
		if err != nil {
			return Hits{}, err
		}
		h.Items = append(h.Items, item)
	}
	return h, nil
}
