package flow

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// openReply gives the results of a call such as the Result of c.Get(ctx, key).Result(), whose error is that of the command.
// It gives nil unless the reply is opened at once: a command in a pipeline is sent by a later call.
func (b *builder) openReply(t target) []*Value {
	if len(t.args) != 1 || t.outs == "" || !models.OpensReply(t.name) {
		return nil
	}
	reply := t.args[0].Root().Solid()
	if reply.Kind != Result || !models.GivesReply(reply.Node.Name) {
		return nil
	}
	command := reply.Node
	if len(command.Results) == 1 {
		if b.lastBlur != command.ID {
			return nil
		}
		err := b.value(Result, sketch.Error)
		err.Node, err.Int, err.Pos = command, 1, t.pos
		command.Results = append(slices.Clip(command.Results), err)
		command.Flags |= t.flags & sketch.Unused
	}
	var results []*Value
	for _, class := range []byte(t.outs[:len(t.outs)-1]) {
		results = append(results, b.value(Unknown, sketch.Class(class), reply))
	}
	return append(results, command.Results[1])
}
