package neverstarted

// A full queue drops the request, and its sender waits for the reply all the same.

import "log"

type balanceQuery struct {
	account string
	reply   chan int
}

type Bank struct {
	queries  chan balanceQuery
	balances map[string]int
}

func (b *Bank) Serve() {
	for query := range b.queries {
		query.reply <- b.balances[query.account]
	}
}

func (b *Bank) Balance(account string) int {
	reply := make(chan int, 1)
	select {
	case b.queries <- balanceQuery{account, reply}:
	default:
		log.Print("too many queries")
	}
	return <-reply // want `may never start.*neverstarted`
}

func (b *Bank) BalanceFixed(account string) (int, bool) {
	reply := make(chan int, 1)
	select {
	case b.queries <- balanceQuery{account, reply}:
	default:
		return 0, false
	}
	return <-reply, true
}
