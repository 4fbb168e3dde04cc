package fewhelpers

const (
	Starting State = iota
	Ready
)
