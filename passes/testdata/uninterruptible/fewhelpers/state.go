package fewhelpers

type State int
