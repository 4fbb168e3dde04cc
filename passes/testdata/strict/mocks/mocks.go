// Package mocks is there for tests, by its folder.
package mocks

import "net/http"

func Serve(addr string, replies http.Handler) error {
	return http.ListenAndServe(addr, replies) // want `^note: .*nodeadline`
}
