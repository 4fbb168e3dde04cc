package models

import "strings"

// escapedDot stands for a dot in the last element of an import path, as in the linker's symbols.
// Without it, gopkg.in/yaml.v3.Marshal would read as a method of the type v3.
const escapedDot = "%2e"

// Name returns the name of a member of the package with an import path.
func Name(path, member string) string {
	last := strings.LastIndexByte(path, '/') + 1
	return path[:last] + strings.ReplaceAll(path[last:], ".", escapedDot) + "." + member
}

// Readable returns a name as users write it.
func Readable(name string) string { return strings.ReplaceAll(name, escapedDot, ".") }

// split divides a name into its package and the rest.
func split(name string) (pkg, rest string) {
	start := strings.LastIndexByte(name, '/') + 1
	if i := strings.IndexByte(name[start:], '.'); i >= 0 {
		return name[:start+i], name[start+i+1:]
	}
	return "", name
}

// PackageOf returns the import path in a name.
func PackageOf(name string) string {
	pkg, _ := split(name)
	return Readable(pkg)
}

// Owner returns the name of the type that a method or field belongs to, or "" for a member of a package.
func Owner(name string) string {
	if _, rest := split(name); !strings.Contains(rest, ".") {
		return ""
	}
	return name[:strings.LastIndexByte(name, '.')]
}

// Member returns the last part of a function's or field's name.
func Member(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// Standard reports whether an import path has the form of the standard library's.
func Standard(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return !strings.Contains(first, ".")
}
