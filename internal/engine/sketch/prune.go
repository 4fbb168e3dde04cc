package sketch

// Prune blanks the instructions that have no effect and whose results no
// effect depends on.
func (f *Func) Prune() {
	needed := make([]bool, len(f.Instrs)+1)
	var work []Reg
	need := func(r Reg) {
		if r > 0 && !needed[r] {
			needed[r] = true
			work = append(work, r)
		}
	}
	for i := range f.Instrs {
		if f.Instrs[i].Op >= Store {
			need(Reg(i + 1))
		}
	}
	for len(work) > 0 {
		in := f.At(work[len(work)-1])
		work = work[:len(work)-1]
		for i, arg := range in.Args {
			if in.Op != Phi || i%2 == 1 {
				need(arg)
			}
		}
	}
	for i := range f.Instrs {
		if !needed[i+1] {
			f.Instrs[i] = Instr{}
		}
	}
}
