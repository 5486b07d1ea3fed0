import socket


def open_socket(host, timeout=10):
    return socket.create_connection((host, 7000), timeout=timeout)
