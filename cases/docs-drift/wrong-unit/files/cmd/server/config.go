package main

import (
	"os"
	"strconv"
)

type config struct{ port, readTimeout int }

func loadConfig() config {
	return config{port: intFromEnv("PORT", 8080), readTimeout: intFromEnv("READ_TIMEOUT", 30)}
}

func intFromEnv(name string, fallback int) int {
	if value, err := strconv.Atoi(os.Getenv(name)); err == nil {
		return value
	}
	return fallback
}
