// Package fewhelpers has two files that import testing, out of seven, which does not make it a toolkit.
package fewhelpers
