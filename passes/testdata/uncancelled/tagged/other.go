//go:build elsewhere

package tagged

// Close is not the end of a Tail.
func (f *Feed) Close() { f.halt() }
