package lib

type Shelf struct{ Label string }

func ShelfFor(label string) *Shelf { return &Shelf{Label: label} }
