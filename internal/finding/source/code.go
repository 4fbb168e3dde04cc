package source

import (
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// Code returns a line of Go without its comments, and with no more spaces than keep its words apart.
func Code(line string) string {
	return join(scan(line))
}

// Unwrapped is [Code] for Go on any number of lines. It does not depend on where they break.
func Unwrapped(text string) string {
	var kept []word
	for _, w := range scan(text) {
		closes := slices.Contains([]token.Token{token.RPAREN, token.RBRACK, token.RBRACE}, w.Token)
		if last := len(kept) - 1; closes && last >= 0 && kept[last].Token == token.COMMA {
			kept = kept[:last]
		}
		kept = append(kept, w)
	}
	return join(kept)
}

type word struct {
	token.Token
	text string
}

// scan leaves out comments, and the semicolons that the ends of lines stand for.
func scan(text string) (words []word) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, 0)
	for {
		switch _, tok, text := s.Scan(); {
		case tok == token.EOF:
			return words
		case text == "":
			words = append(words, word{tok, tok.String()})
		case text != "\n":
			words = append(words, word{tok, text})
		}
	}
}

func join(words []word) string {
	var code strings.Builder
	afterWord := false
	for _, w := range words {
		isWord := w.IsLiteral() || w.IsKeyword()
		if isWord && afterWord {
			code.WriteByte(' ')
		}
		code.WriteString(w.text)
		afterWord = isWord
	}
	return strings.ToValidUTF8(code.String(), "\uFFFD")
}
