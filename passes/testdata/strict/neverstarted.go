package strict

import "time"

type Cache struct{ entries map[string]int }

// An entry that no task removes may be meant to stay.
func (c *Cache) Put(key string, expires bool) {
	c.entries[key] = 1
	if !expires {
		return // want `never removed.*neverstarted`
	}
	time.AfterFunc(time.Minute, func() { delete(c.entries, key) })
}
