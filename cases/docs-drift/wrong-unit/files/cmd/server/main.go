package main

import (
	"fmt"
	"log"
	"net/http"
	"time"
)

func main() {
	c := loadConfig()
	server := &http.Server{
		Addr:        fmt.Sprintf(":%d", c.port),
		ReadTimeout: time.Duration(c.readTimeout) * time.Second,
	}
	log.Fatal(server.ListenAndServe())
}
