// Package arithmetic does nothing that the rules care about, so it has no fact.
package arithmetic

func Sum(values []int) (total int) {
	for _, v := range values {
		total += v
	}
	return total
}
