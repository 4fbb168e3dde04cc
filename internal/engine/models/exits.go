package models

var exits = []row{
	{"os syscall", "Exit", Model{Effect: Exit}},
	{"runtime", "Goexit", Model{Effect: Exit}},
	{"log log.Logger", "Fatal Fatalf Fatalln Panic Panicf Panicln", Model{Effect: Exit}},
	{tests, "Fatal Fatalf FailNow Skip Skipf SkipNow", Model{Effect: Exit}},
	{"github.com/stretchr/testify/require", "Fail Failf FailNow FailNowf", Model{Effect: Exit}},
	{"github.com/onsi/ginkgo github.com/onsi/ginkgo/v2", "Fail", Model{Effect: Exit}},
	{tests, "Log Logf Error Errorf Helper Name", Model{Traits: Quiet}},
}
