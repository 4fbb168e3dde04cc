package link

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/models"
)

// findPurposes tells the packages of the product from those that only serve tests or examples.
// A package's folder and imports raise the suspicion, and an import by production code clears it.
func (p *Program) findPurposes() {
	imported := map[*Package]bool{}
	for _, pkg := range p.Units {
		pkg.Purpose = models.PurposeOfFolder(pkg.Module, pkg.Path)
		for _, path := range pkg.Imports {
			imported[p.linked[path]] = true
		}
	}
	hasProgram := slices.ContainsFunc(p.Units, (*Package).isProgram)
	var roots []*Package
	for _, pkg := range p.Units {
		if p.whole && pkg.Purpose == models.Production && pkg.mayBeHarness(hasProgram) {
			pkg.Purpose = models.Testing
		}
		if pkg.Purpose == models.Production && (!p.whole || !imported[pkg] || pkg.isImportable()) {
			roots = append(roots, pkg)
		}
	}
	if p.whole && roots == nil {
		roots = p.Units // there is no other product
	}
	settled := map[*Package]bool{}
	p.spreadPurpose(models.Production, roots, settled)
	for _, purpose := range []models.Purpose{models.Example, models.Testing} {
		others := slices.DeleteFunc(slices.Clone(p.Units), func(pkg *Package) bool { return pkg.Purpose != purpose })
		p.spreadPurpose(purpose, others, settled)
	}
}

// mayBeHarness reports whether a package imports one that is made for tests, and is not plainly a product.
// Where a module has no program, a public package with some help for its users' tests is one.
func (pkg *Package) mayBeHarness(hasProgram bool) bool {
	if pkg.IsMain || pkg.Path == pkg.Module || !slices.ContainsFunc(pkg.Imports, models.ForTests) {
		return false
	}
	return hasProgram || !pkg.isImportable() || strings.HasSuffix(pkg.Path, "test")
}

// spreadPurpose settles the purpose of some packages, and of all that they import.
func (p *Program) spreadPurpose(purpose models.Purpose, from []*Package, settled map[*Package]bool) {
	for work := slices.Clone(from); len(work) > 0; work = work[1:] {
		pkg := work[0]
		if pkg == nil || settled[pkg] {
			continue
		}
		pkg.Purpose, settled[pkg] = purpose, true
		for _, path := range pkg.Imports {
			work = append(work, p.linked[path])
		}
	}
}

// Purpose returns what the function is written for.
func (f *Func) Purpose() models.Purpose {
	if f.TakesTest {
		return cmp.Or(f.Package.Purpose, models.Testing)
	}
	return f.Package.Purpose
}

// servesTests is false of the functions that the link adds.
func (f *Func) servesTests() bool {
	return f != nil && f.Package != nil && !f.IsDispatcher && f.Purpose() == models.Testing
}

// isOnlyTestedBy reports whether a call comes from a mock or a harness, and so says no more about f than a test would.
func (f *Func) isOnlyTestedBy(call *Node) bool { return call.Func.servesTests() && !f.servesTests() }

// isSetUpForTests reports whether a mock or a harness stores to a field or variable of the product.
func (p *Program) isSetUpForTests(store *Node) bool {
	return store.Func.servesTests() && p.belongsToProduct(store.Name)
}

// isStandIn reports whether a harness puts a type that is not the product's in an interface that is.
// One that is the product's shows what a library's users put there.
func (p *Program) isStandIn(box *Node) bool {
	return box.Func.servesTests() && p.belongsToProduct(box.interfaceName()) && !p.belongsToProduct(box.Name)
}

func (p *Program) belongsToProduct(name string) bool {
	owner := p.linked[models.PackageOf(name)]
	return owner != nil && owner.Purpose != models.Testing
}
