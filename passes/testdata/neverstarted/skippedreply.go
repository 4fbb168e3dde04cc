package neverstarted

// One reply is awaited from each goroutine, and one that fails sends none.

import "log"

func Sizes(files []string, measure func(string) (int, error)) (total int) {
	sizes := make(chan int, len(files))
	for _, file := range files {
		go func() {
			size, err := measure(file)
			if err != nil {
				log.Print(err)
				return // want `without answering.*neverstarted`
			}
			sizes <- size
		}()
	}
	for range files {
		total += <-sizes
	}
	return total
}

func SizesFixed(files []string, measure func(string) (int, error)) (total int) {
	sizes := make(chan int, len(files))
	for _, file := range files {
		go func() {
			size, err := measure(file)
			if err != nil {
				log.Print(err)
				sizes <- 0
				return
			}
			sizes <- size
		}()
	}
	for range files {
		total += <-sizes
	}
	return total
}

func SizeOrExit(file string, measure func(string) (int, error)) int {
	sizes := make(chan int, 1)
	go func() {
		size, err := measure(file)
		if err != nil {
			log.Fatal(err)
		}
		sizes <- size
	}()
	return <-sizes
}
