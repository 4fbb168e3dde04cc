package service

import "example.com/shapes/stucksend/relayed/registry"

type Service struct{ *registry.Registry }
