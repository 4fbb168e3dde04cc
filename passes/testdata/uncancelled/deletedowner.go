package uncancelled

// A room is deleted from its registry without being closed.

import "context"

type room struct{ leave context.CancelFunc }

func (r *room) close() { r.leave() }

type Lobby struct{ rooms map[string]*room }

func NewLobby() *Lobby { return &Lobby{map[string]*room{}} }

func (l *Lobby) Open(ctx context.Context, id string, host func(context.Context)) {
	if old, ok := l.rooms[id]; ok {
		old.close()
	}
	ctx, cancel := context.WithCancel(ctx)
	l.rooms[id] = &room{cancel}
	go host(ctx)
}

func (l *Lobby) Evict(id string) {
	delete(l.rooms, id) // want `entry leaves.*uncancelled`
}

type roomFixed struct{ leave context.CancelFunc }

func (r *roomFixed) close() { r.leave() }

type LobbyFixed struct{ rooms map[string]*roomFixed }

func NewLobbyFixed() *LobbyFixed { return &LobbyFixed{map[string]*roomFixed{}} }

func (l *LobbyFixed) Open(ctx context.Context, id string, host func(context.Context)) {
	l.Evict(id)
	ctx, cancel := context.WithCancel(ctx)
	l.rooms[id] = &roomFixed{cancel}
	go host(ctx)
}

func (l *LobbyFixed) Evict(id string) {
	if r, ok := l.rooms[id]; ok {
		r.close()
		delete(l.rooms, id)
	}
}
