package orders

func total(prices []int) (sum int) {
	for _, price := range prices { /* want directive */ //cancellint:ignore uncancelled
		sum += price //cancellint:ignore uncanceled is misspelt // want directive
	}
	return sum //cancellint:ignore uncancelled,latewait find nothing here // want directive
}

func count(prices []int) int {
	return len(prices) //nolint:cancellint // silences nothing
}
