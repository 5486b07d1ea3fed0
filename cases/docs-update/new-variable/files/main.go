package main

import (
	"fmt"
	"log"
	"net/http"
	"os"
)

func setting(name, fallback string) string {
	if value := os.Getenv(name); value != "" {
		return value
	}
	return fallback
}

func main() {
	files := http.FileServer(http.Dir(setting("SHELF_ROOT", ".")))
	http.Handle("GET /files/", http.StripPrefix("/files/", files))
	http.HandleFunc("GET /version", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "2.1") })
	log.Fatal(http.ListenAndServe(setting("SHELF_HOST", "localhost")+":"+setting("SHELF_PORT", "8080"), nil))
}
