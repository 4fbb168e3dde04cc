// Package link joins the outlines of packages into a program, and answers what
// one package cannot: where a call goes, who calls a function and how often,
// and where a context, a duration or a client comes from.
//
// An answer never rests on code that was not looked at. Where there may be
// callers out of sight, what they could pass is an [Unknown] atom.
package link
