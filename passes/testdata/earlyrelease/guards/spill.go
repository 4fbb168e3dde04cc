package guards

// What a full queue does with an item shares a step with its worker, but is another job.

type Parcel interface {
	Label() string
	Pack() ([]byte, error)
	Discard()
}

type Depot struct {
	parcels    chan Parcel
	ship, shed func([]byte) error
	refused    func(string)
}

func (d *Depot) Deliver(p Parcel) error {
	packed, err := p.Pack()
	if err != nil {
		return err
	}
	return d.ship(packed)
}

func (d *Depot) Shelve(p Parcel) error {
	packed, err := p.Pack()
	if err != nil {
		return err
	}
	return d.shed(packed)
}

func (d *Depot) Run() {
	for p := range d.parcels {
		if p.Label() != "" {
			d.Deliver(p)
		}
		p.Discard()
	}
}

func (d *Depot) Drain() {
	for p := range d.parcels {
		p.Discard()
	}
}

func (d *Depot) ShelveAll() {
	for {
		select {
		case p := <-d.parcels:
			d.Shelve(p)
		default:
			return
		}
	}
}

func (d *Depot) AddOrShelve(p Parcel) {
	select {
	case d.parcels <- p:
	default:
		d.Shelve(p)
	}
}

func (d *Depot) AddOrTell(p Parcel) {
	select {
	case d.parcels <- p:
	default:
		d.refused(p.Label())
	}
}

func (d *Depot) AddOrDiscard(p Parcel) {
	select {
	case d.parcels <- p:
	default:
		p.Discard()
	}
}

func (d *Depot) AddOrDeliver(p Parcel) {
	select {
	case d.parcels <- p:
	default:
		d.Deliver(p) // want `when d.parcels is full.*earlyrelease`
	}
}
