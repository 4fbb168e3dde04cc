package neverstarted

// A return lies between taking a slot and starting its goroutine.

import "os"

type Printer struct{ trays chan struct{} }

func NewPrinter() *Printer { return &Printer{make(chan struct{}, 2)} }

func (p *Printer) Print(path string, emit func([]byte)) error {
	p.trays <- struct{}{}
	doc, err := os.ReadFile(path)
	if err != nil {
		return err // want `never freed.*neverstarted`
	}
	go p.feed(doc, emit)
	return nil
}

func (p *Printer) feed(doc []byte, emit func([]byte)) { emit(doc); <-p.trays }

type PrinterFixed struct{ trays chan struct{} }

func NewPrinterFixed() *PrinterFixed { return &PrinterFixed{make(chan struct{}, 2)} }

func (p *PrinterFixed) Print(path string, emit func([]byte)) error {
	doc, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	p.trays <- struct{}{}
	go p.feed(doc, emit)
	return nil
}

func (p *PrinterFixed) feed(doc []byte, emit func([]byte)) { emit(doc); <-p.trays }
