package ignoreddone

// A handler answers that the request has expired, then does the work anyway.

import "net/http"

func Checkout(charge func(string)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Context().Err() != nil { // want `goes on into the work.*ignoreddone`
			http.Error(w, "expired, not charged", http.StatusRequestTimeout)
		}
		charge(r.FormValue("cart"))
	}
}

func CheckoutFixed(charge func(string)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Context().Err() != nil {
			http.Error(w, "expired, not charged", http.StatusRequestTimeout)
			return
		}
		charge(r.FormValue("cart"))
	}
}
