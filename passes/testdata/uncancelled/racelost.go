package uncancelled

// The owner that loses the race to be stored is dropped.

import (
	"context"
	"sync"
)

type chatRoom struct {
	ctx   context.Context
	close context.CancelFunc
}

func newChatRoom(parent context.Context) *chatRoom {
	r := new(chatRoom)
	r.ctx, r.close = context.WithCancel(parent)
	return r
}

type ChatLobby struct {
	life  context.Context
	rooms sync.Map
}

func (l *ChatLobby) Enter(name string) <-chan struct{} {
	fresh := newChatRoom(l.life)
	if old, loaded := l.rooms.LoadOrStore(name, fresh); loaded {
		return old.(*chatRoom).ctx.Done() // want `not cancelled on this path.*uncancelled`
	}
	return fresh.ctx.Done()
}

func (l *ChatLobby) EnterFixed(name string) <-chan struct{} {
	fresh := newChatRoom(l.life)
	if old, loaded := l.rooms.LoadOrStore(name, fresh); loaded {
		fresh.close()
		return old.(*chatRoom).ctx.Done()
	}
	return fresh.ctx.Done()
}

func (l *ChatLobby) Shut(name string) {
	if r, ok := l.rooms.LoadAndDelete(name); ok {
		r.(*chatRoom).close()
	}
}
