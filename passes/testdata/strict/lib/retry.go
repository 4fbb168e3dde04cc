package lib

import "time"

// Pause sleeps for as long as the caller's policy says.
func Pause(delay func(int) time.Duration, try int) { time.Sleep(delay(try)) }
