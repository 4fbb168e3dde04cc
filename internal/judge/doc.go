// Package judge decides what a candidate is worth. A rule's forms find
// candidates and state what their harm needs. The judge answers those questions,
// each in a file of its own, and gives every candidate a level and its reasons.
//
// Only this package can make an [Answer], so a form cannot hold an excuse.
package judge
