package inprocess

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/moby/sys/atomicwriter"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/gcexportdata"
	"golang.org/x/tools/go/packages"
)

// A store keeps the types and facts of dependencies in a folder, for other programs and later runs.
type store struct {
	dir    string
	keys   map[*packages.Package]string
	onMain map[*packages.Package]bool
	known  map[string]*types.Package // by path; export data names packages that are not imported directly
}

type entry struct {
	Types []byte
	Fact  analysis.Fact
}

// StoreIn has dependencies kept in dir. An entry does not know which engine made its fact,
// so the folder must be emptied when that changes.
func (p *Program) StoreIn(dir string) error {
	gob.Register(reflect.Zero(reflect.TypeOf(engine.FactTypes[0])).Interface())
	p.store = &store{dir: dir, keys: map[*packages.Package]string{}, onMain: map[*packages.Package]bool{}, known: map[string]*types.Package{}}
	return os.MkdirAll(dir, 0o777)
}

// load returns a package's types and fact, for which it calls analyse only if it does not have them.
func (s *store) load(fset *token.FileSet, pkg *packages.Package, analyse summariser) (*types.Package, analysis.Fact, error) {
	name := filepath.Join(s.dir, s.key(pkg))
	content, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		if content, err = encode(fset, pkg, analyse); err == nil {
			err = atomicwriter.WriteFile(name, content, 0o666)
		}
	}
	if err != nil {
		return nil, nil, err
	}
	var e entry
	if err := gob.NewDecoder(bytes.NewReader(content)).Decode(&e); err != nil {
		return nil, nil, err
	}
	imported, err := gcexportdata.Read(bytes.NewReader(e.Types), fset, s.known, pkg.PkgPath)
	return imported, e.Fact, err
}

// restsOnMain reports whether a package is of the main module or imports one that is, whose types cannot be stored.
func (s *store) restsOnMain(pkg *packages.Package) bool {
	rests, isKnown := s.onMain[pkg]
	if !isKnown {
		rests = pkg.Module != nil && pkg.Module.Main || slices.ContainsFunc(slices.Collect(maps.Values(pkg.Imports)), s.restsOnMain)
		s.onMain[pkg] = rests
	}
	return rests
}

func encode(fset *token.FileSet, pkg *packages.Package, analyse summariser) ([]byte, error) {
	checked, fact, err := analyse(pkg)
	if err != nil {
		return nil, err
	}
	var exported, content bytes.Buffer
	if err := gcexportdata.Write(&exported, fset, checked); err != nil {
		return nil, err
	}
	err = gob.NewEncoder(&content).Encode(entry{exported.Bytes(), fact})
	return content.Bytes(), err
}

func (s *store) key(pkg *packages.Package) string {
	if key, ok := s.keys[pkg]; ok {
		return key
	}
	hash := sha256.New()
	fmt.Fprintln(hash, pkg.ID)
	for _, name := range pkg.CompiledGoFiles {
		if info, err := os.Stat(name); err == nil {
			fmt.Fprintln(hash, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	for _, path := range slices.Sorted(maps.Keys(pkg.Imports)) {
		fmt.Fprintln(hash, s.key(pkg.Imports[path]))
	}
	s.keys[pkg] = fmt.Sprintf("%x", hash.Sum(nil))
	return s.keys[pkg]
}
