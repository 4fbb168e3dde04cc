package link

// HasRequestDeadline reports whether the deadline of a hold is that of a request: the context descends from a request's,
// or a handler or RPC method waits both for the holder and for the function that sets the deadline.
func (h *Hold) HasRequestDeadline() bool {
	return h.Context.Origin == Request || h.Holder().servesRequest() && h.Context.Node.Func.servesRequest()
}

// servesRequest reports whether f is a handler or an RPC method, or one of those waits for it.
func (f *Func) servesRequest() bool {
	seen := map[*Func]bool{f: true}
	for work := []*Func{f}; len(work) > 0; work = work[1:] {
		if entry := work[0].Entry; entry == Handler || entry == RemoteMethod {
			return true
		}
		for _, e := range work[0].In {
			if caller := e.Site.Func; e.Mode == Waited && !seen[caller] {
				seen[caller], work = true, append(work, caller)
			}
		}
	}
	return false
}
