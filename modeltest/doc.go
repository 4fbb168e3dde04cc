// Package modeltest holds the tables in internal/engine/models against the libraries
// that they describe: that the names exist, that the rules understand programs
// that use them, and that the libraries keep the promises that the rules rely on.
//
// It is a module of its own so that cancellint's users do not inherit those libraries.
package modeltest
