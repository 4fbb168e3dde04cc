package layers

import "log"

type Tally struct{ Sent, Lost, Bytes, Rounds int }

func Deliver(post func(string) error, letter string, tally *Tally) {
	for {
		tally.Rounds++
		tally.Bytes += len(letter)
		log.Print("posting")
		err := post(letter) // want `hotretry`
		tally.Sent++
		if err == nil {
			break
		}
		tally.Lost++
		tally.Bytes -= len(letter)
		log.Print(err)
	}
}
