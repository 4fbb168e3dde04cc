// Nothing can import a command, so it has no fact.
package main

func Stop(done chan struct{}) { close(done) }

func main() { Stop(make(chan struct{})) }
