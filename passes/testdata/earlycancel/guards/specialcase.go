package guards

import "context"

// One branch hands back a context that has ended, to say that there is nothing to wait for.
func EndedForMissingSession(parent context.Context, sessions map[string]context.Context, id string) context.Context {
	session, ok := sessions[id]
	if !ok {
		ctx, cancel := context.WithCancel(parent)
		cancel()
		return ctx
	}
	return session
}
