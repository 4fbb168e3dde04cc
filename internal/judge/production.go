package judge

// isProduction answers: is this production code? The judge asks it of every candidate.
func (f *Function) isProduction() Answer {
	if f.InTest {
		return no("It is in test code.")
	}
	return yes("It is in production code.")
}
