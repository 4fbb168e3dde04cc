// Package hosttest tests cancellint as installed: on its own, and inside go vet,
// golangci-lint and gopls. It is a module of its own so that cancellint's users
// do not inherit golangci-lint's dependencies.
//
// The tests run binaries that Go's test cache knows nothing of, so pass -count=1.
package hosttest
