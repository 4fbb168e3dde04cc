// Package require stands in for the real one.
package require

type TestingT interface{ Errorf(string, ...any) }

func Fail(t TestingT, message string) { t.Errorf("%s", message) }

func NoError(t TestingT, err error) {
	if err != nil {
		Fail(t, err.Error())
	}
}
