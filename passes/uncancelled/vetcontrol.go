package uncancelled

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/cfg"
)

// A control is the control flow of one function, as go vet walks it.
type control struct {
	info      *types.Info
	signature *types.Signature
	places    map[ast.Node]place
}

// A place is the rest of a block, from one of its nodes on.
type place struct {
	block *cfg.Block
	from  int
}

func (v *vetter) newControl(signature *types.Signature, body *ast.BlockStmt) control {
	c := control{v.source.Info, signature, map[ast.Node]place{}}
	for _, block := range cfg.New(body, v.mayReturn).Blocks {
		for i, n := range block.Nodes {
			c.places[n] = place{block, i + 1}
		}
	}
	return c
}

// returnsWithoutMention returns the positions of the returns that a making can lead to with no mention of its variable.
func (c control) returnsWithoutMention(loss *vetLoss) map[token.Pos]bool {
	isResult := isAmong(c.signature.Results(), loss.variable)
	mentions := func(root ast.Node) bool {
		for n := range ast.Preorder(root) {
			if id, ok := n.(*ast.Ident); ok && c.info.Uses[id] == loss.variable {
				return true
			}
			if ret, ok := n.(*ast.ReturnStmt); ok && isResult && ret.Results == nil {
				return true
			}
		}
		return false
	}
	returns, seen := map[token.Pos]bool{}, map[*cfg.Block]bool{}
	for queue := []place{c.places[loss.statement]}; len(queue) > 0; queue = queue[1:] {
		block := queue[0].block
		if slices.ContainsFunc(block.Nodes[queue[0].from:], mentions) {
			continue
		}
		if ret := block.Return(); ret != nil {
			returns[ret.Pos()] = true
		}
		for _, next := range block.Succs {
			if !seen[next] {
				seen[next], queue = true, append(queue, place{block: next})
			}
		}
	}
	return returns
}
