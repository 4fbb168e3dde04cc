package search

type Index struct{ Scan func(string) int }

func (i *Index) Count(word string) <-chan int {
	count := make(chan int)
	go func() { count <- i.Scan(word) }()
	return count
}
