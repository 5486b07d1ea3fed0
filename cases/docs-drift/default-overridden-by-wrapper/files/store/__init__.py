from store._socket import open_socket

MINUTE = 60


def connect(host, timeout=2 * MINUTE):
    return open_socket(host, timeout=timeout)
