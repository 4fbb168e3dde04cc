package baseline

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"slices"
	"sort"
	"strings"

	"github.com/cancellint/cancellint/internal/finding/record"
)

// sight is how many statements a site has on each side.
const sight = 40

// edge stands for the start and the end of a function among its statements.
const edge = "-"

// A Survey describes places in a package as a baseline knows them.
// It disregards //line comments, whose files need not exist.
type Survey struct {
	fset     *token.FileSet
	files    []*ast.File
	texts    map[*ast.File]text
	listings map[ast.Node]*listing
}

// NewSurvey returns the survey of the package that has the files.
func NewSurvey(fset *token.FileSet, files []*ast.File) *Survey {
	return &Survey{fset, files, map[*ast.File]text{}, map[ast.Node]*listing{}}
}

// Function names the function or method that is declared around pos, if there is one.
func (s *Survey) Function(pos token.Pos) string {
	_, holder := s.holder(pos)
	if fn, ok := holder.(*ast.FuncDecl); ok {
		return functionName(fn)
	}
	return ""
}

// Holders returns the names that a site in the file can have as its function.
func Holders(file *ast.File) (names []string) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			names = append(names, functionName(decl))
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if spec, ok := spec.(*ast.ValueSpec); ok {
					for _, name := range spec.Names {
						names = append(names, name.Name)
					}
				}
			}
		}
	}
	return names
}

func functionName(fn *ast.FuncDecl) string {
	if fn.Recv == nil || len(fn.Recv.List) == 0 {
		return fn.Name.Name
	}
	receiver, _, _ := strings.Cut(types.ExprString(fn.Recv.List[0].Type), "[")
	return strings.Trim(receiver, "(*)") + "." + fn.Name.Name
}

// Site returns the site of a finding at pos, without its file. The cause may be NoPos.
func (s *Survey) Site(pos, cause token.Pos) record.Site {
	file, holder := s.holder(pos)
	if file == nil {
		return record.Site{}
	}
	site := record.Site{Function: cmp.Or(s.Function(pos), variable(holder, pos)), Code: s.code(pos)}
	var marks []string
	if path := pathTo(holder, pos); path != nil {
		l := s.listing(file, holder)
		marks = l.landmarks(path)
		site.Above, site.Below = l.sides(path[len(path)-1])
	}
	if code := s.code(cause); code != "" && code != site.Code {
		marks = append(marks, code)
	}
	site.Within = digest(strings.Join(marks, "\n"))
	return site
}

// code returns the comment or the statement at pos, or failing those the rest of the line.
func (s *Survey) code(pos token.Pos) string {
	file, holder := s.holder(pos)
	if file == nil {
		return ""
	}
	if group, ok := around(file.Comments, pos); ok {
		if comment, ok := around(group.List, pos); ok {
			return shorten(strings.Join(strings.Fields(comment.Text), " "))
		}
	}
	if path := pathTo(holder, pos); path != nil {
		return s.text(file).head(path[len(path)-1])
	}
	return s.text(file).restOfLine(pos)
}

// holder returns the file of pos, and the function or package variable that is declared around it.
func (s *Survey) holder(pos token.Pos) (*ast.File, ast.Node) {
	i := slices.IndexFunc(s.files, func(f *ast.File) bool { return f.FileStart <= pos && pos <= f.FileEnd })
	if i < 0 {
		return nil, nil
	}
	decl, _ := around(s.files[i].Decls, pos)
	if group, ok := decl.(*ast.GenDecl); ok {
		spec, _ := around(group.Specs, pos)
		return s.files[i], spec
	}
	return s.files[i], decl
}

func (s *Survey) text(file *ast.File) text {
	t, ok := s.texts[file]
	if !ok {
		t.file = s.fset.File(file.FileStart)
		t.content, _ = os.ReadFile(t.file.Name()) // it has just been parsed
		s.texts[file] = t
	}
	return t
}

func (s *Survey) listing(file *ast.File, holder ast.Node) *listing {
	if s.listings[holder] == nil {
		s.listings[holder] = newListing(s.text(file), holder)
	}
	return s.listings[holder]
}

// variable names the package variable whose value has pos in it.
func variable(holder ast.Node, pos token.Pos) string {
	spec, ok := holder.(*ast.ValueSpec)
	if !ok {
		return ""
	}
	i := slices.IndexFunc(spec.Values, func(value ast.Expr) bool { return holds(value, pos) })
	return spec.Names[max(i, 0)].Name
}

// pathTo returns the nodes from the holder down to the innermost statement around pos, or nil if there is none.
func pathTo(holder ast.Node, pos token.Pos) (path []ast.Node) {
	if holder == nil {
		return nil
	}
	var visit func(ast.Node, []ast.Node) bool
	visit = func(n ast.Node, stack []ast.Node) bool {
		if !holds(n, pos) {
			return false
		}
		if isStatement(n, stack) {
			path = append(slices.Clone(stack), n)
		}
		block, isBlock := n.(*ast.BlockStmt)
		if !isBlock {
			return true
		}
		// A walk would look at every statement of the block, for every finding in it.
		if statement, ok := around(block.List, pos); ok {
			ast.PreorderStack(statement, append(slices.Clip(stack), n), visit)
		}
		return false
	}
	ast.PreorderStack(holder, nil, visit)
	return path
}

// around finds the node that has pos in it, among nodes that are in order.
func around[N ast.Node](nodes []N, pos token.Pos) (node N, ok bool) {
	i := sort.Search(len(nodes), func(i int) bool { return pos < nodes[i].End() })
	if i == len(nodes) || !holds(nodes[i], pos) {
		return node, false
	}
	return nodes[i], true
}

func holds(n ast.Node, pos token.Pos) bool { return n.Pos() <= pos && pos < n.End() }

func digest(code string) string { return record.Digest([]byte(code))[:8] }
