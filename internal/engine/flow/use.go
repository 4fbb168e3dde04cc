package flow

// A path keeps a fact only while a later node can ask about its value. That keeps paths alike, and searches short.

// use notes that the next node, and so every later pass of the loops that v
// is older than, asks about v.
func (b *builder) use(v *Value) {
	b.useUntil(v, len(b.Nodes)+1)
	var outermost *Loop
	for l := b.loop; l != nil && !l.Renews(v); l = l.Outer {
		outermost = l
	}
	if outermost != nil {
		outermost.uses = append(outermost.uses, v)
	}
}

// useUntil keeps what a path knows of v alive up to the node with the given ID.
func (b *builder) useUntil(v *Value, id int) {
	if v.lastUse == 0 {
		b.used = append(b.used, v)
	}
	v.lastUse = max(v.lastUse, id)
}

// useDepth is how far into what a value is made of a question about it looks.
const useDepth = 4

// settleUses passes the uses of values on to what they are made of.
func (b *builder) settleUses() {
	type use struct {
		*Value
		until int
	}
	raised := b.used
	for range useDepth {
		level := make([]use, 0, len(raised))
		for _, v := range raised {
			level, v.raised = append(level, use{v, v.lastUse}), false
		}
		raised = nil
		for _, u := range level {
			u.eachGround(func(ground *Value) {
				if ground.lastUse < u.until {
					if ground.lastUse = u.until; !ground.raised {
						ground.raised, raised = true, append(raised, ground)
					}
				}
			})
			// These decide it only by their own outcome.
			keepUntil(u.peers, u.until)
			keepUntil(u.twins, u.until)
			for _, twin := range u.twins {
				keepUntil(twin.peers, u.until)
			}
		}
	}
}

func keepUntil(tests []*Value, id int) {
	for _, test := range tests {
		test.lastUse = max(test.lastUse, id)
	}
}

// eachGround calls do with the values from which a path works out what v is.
func (v *Value) eachGround(do func(*Value)) {
	switch v.Kind {
	case Choice, Not, Compare, Done, Derived, Failure:
		for _, arg := range v.Args {
			do(arg)
		}
	case Found, Result:
		if other := implied(v); other != nil {
			do(other)
		}
		if err := failureOf(v); err != nil {
			do(err)
		}
	}
}
