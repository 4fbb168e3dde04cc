package ignoreddone

// The host is listed as skipped, but the break leaves only the select.

import "context"

type FleetHost interface {
	Name() string
	Reboot()
}

func RebootAll(ctx context.Context, hosts []FleetHost) (skipped []string) {
	for _, h := range hosts {
		select {
		case <-ctx.Done(): // want `goes on into the work.*ignoreddone`
			skipped = append(skipped, h.Name())
			break
		default:
		}
		h.Reboot()
	}
	return skipped
}

func RebootAllFixed(ctx context.Context, hosts []FleetHost) (skipped []string) {
	for _, h := range hosts {
		select {
		case <-ctx.Done():
			skipped = append(skipped, h.Name())
			continue
		default:
		}
		h.Reboot()
	}
	return skipped
}
