package lower

import "go/types"

// AdvancesAbstractRows reports whether a method is the Next of an interface that has the shape of a query's rows.
func AdvancesAbstractRows(receiver types.Type, method string) bool {
	if method != "Next" || receiver == nil || !types.IsInterface(receiver) {
		return false
	}
	next, scan := signatureOf(receiver, "Next"), signatureOf(receiver, "Scan")
	if next == nil || scan == nil || !scan.Variadic() {
		return false
	}
	return next.Params().Len() == 0 && next.Results().Len() == 1 && types.Identical(next.Results().At(0).Type(), types.Typ[types.Bool])
}

// HasErr reports whether a type has a method Err.
func HasErr(t types.Type) bool { return signatureOf(t, "Err") != nil }

func signatureOf(t types.Type, name string) *types.Signature {
	member, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	if method, ok := member.(*types.Func); ok {
		return method.Signature()
	}
	return nil
}
