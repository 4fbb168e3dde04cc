package fewhelpers

type Probe func() State
