//go:build !gopls023

package main

import "golang.org/x/tools/gopls/internal/cmd"

func start() { cmd.Main() }
