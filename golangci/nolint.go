package golangci

import (
	"go/ast"
	"slices"
	"strings"
)

// withoutNolint returns copies of files in which the //nolint comments are blank.
//
// golangci-lint applies those itself. If we silenced a finding before it could,
// its nolintlint would call the comment unused, and --fix would delete it.
func withoutNolint(files []*ast.File) []*ast.File {
	var copies []*ast.File
	for _, original := range files {
		file := *original
		file.Comments = nil
		for _, group := range original.Comments {
			comments := slices.Clone(group.List)
			for i, comment := range comments {
				if strings.HasPrefix(strings.TrimLeft(comment.Text, "/ "), "nolint:") {
					comments[i] = &ast.Comment{Slash: comment.Slash, Text: "//"}
				}
			}
			file.Comments = append(file.Comments, &ast.CommentGroup{List: comments})
		}
		copies = append(copies, &file)
	}
	return copies
}
